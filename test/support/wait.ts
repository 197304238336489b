import { setTimeout as sleep } from 'node:timers/promises';

/** Polls `predicate` until it returns a truthy value, and returns that value. */
export async function waitUntil(predicate, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await predicate();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Timed out after timeoutMs=${timeoutMs} waiting for ${predicate}`);
    await sleep(25);
  }
}

export const runConcurrently = (count, callback) =>
  Promise.all(Array.from({ length: count }, (_, index) => callback(index)));
