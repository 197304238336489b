import { setImmediate } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { createTurnQueue } from './turn-queue.js';

it('resumes callers in order, and at most one per event-loop iteration', async () => {
  const waitForTurn = createTurnQueue();
  const resumed = [];
  const indexes = Array.from({ length: 100 }, (_, index) => index);
  for (const index of indexes) void waitForTurn().then(() => resumed.push(index));
  for (let iterationCount = 1; resumed.length < indexes.length; iterationCount++) {
    await setImmediate();
    expect(resumed.length).toBeLessThanOrEqual(iterationCount);
  }
  expect(resumed).toEqual(indexes);
});
