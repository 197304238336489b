import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from '#platform/config';

/** Repeats `task` with `intervalMs` between runs. The returned function stops it and awaits the last run. */
export function startPeriodicTask(name: string, intervalMs: number, task: () => Promise<void>): () => Promise<void> {
  const stopping = new AbortController();
  const running = (async () => {
    while (!stopping.signal.aborted) {
      await task().catch((error: unknown) => logger.warn({ err: error }, `${name} failed`));
      await sleep(intervalMs, undefined, { signal: stopping.signal }).catch(() => undefined);
    }
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
