import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { getEffectiveLimits, withBreakUntil, withDailyLoss } from './self-limits.js';

const HOUR = 3_600_000;
const hours = (max) => fc.nat(max).map((count) => count * HOUR);
const request = fc.record({ after: hours(30), loss: fc.option(fc.nat(5)), pause: fc.option(hours(80)) });

it('lets no series of requests loosen what was due to hold over the next 24 hours', async () => {
  const property = fc.property(fc.array(request, { maxLength: 12 }), (requests) => {
    let [stored, now] = [null, 0];
    for (const { after, loss, pause } of requests) {
      now += after;
      const before = getEffectiveLimits(stored, now);
      stored = pause === null ? withDailyLoss(before, loss, now) : withBreakUntil(before, now + pause, now);
      if (pause === null)
        expect(getEffectiveLimits(stored, now).dailyLoss ?? Infinity).toBeLessThanOrEqual(loss ?? Infinity);
      for (let time = now; time < now + 24 * HOUR; time += HOUR) {
        const [was, is] = [getEffectiveLimits(before, time), getEffectiveLimits(stored, time)];
        expect(is.dailyLoss ?? Infinity).toBeLessThanOrEqual(was.dailyLoss ?? Infinity);
        if (was.breakEndsAt !== null) expect(is.breakEndsAt).not.toBeNull();
      }
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});
