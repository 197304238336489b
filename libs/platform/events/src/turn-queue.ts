import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';

/**
 * Returns a function whose callers resume one per event-loop iteration, first come first served. Any number of
 * CPU-bound tasks that wait on it between steps delay other I/O by one step.
 */
export function createTurnQueue(): () => Promise<void> {
  const limit = pLimit(1);
  return () => limit(() => setImmediate());
}
