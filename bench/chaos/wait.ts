import { setTimeout as sleep } from 'node:timers/promises';

/** Far longer than any recovery takes on a slow machine, so reaching it means a hang. */
export const HANG_TIMEOUT_MS = 90_000;

/** Returns false on timeout. */
export async function waitUntil(predicate: () => boolean | Promise<boolean>, intervalMs = 100): Promise<boolean> {
  const deadline = Date.now() + HANG_TIMEOUT_MS;
  while (!(await predicate())) {
    if (Date.now() > deadline) return false;
    await sleep(intervalMs);
  }
  return true;
}
