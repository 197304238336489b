import type { Returns } from '../shared/returns.js';
import { calculateSlotsOdds } from './odds.js';
import type { SlotsRules } from './rules.js';

export const returns: Returns<SlotsRules> = {
  summary: ({ paytable, minStake }) => [
    ['before rounding', calculateSlotsOdds(paytable).returnToPlayer],
    [`at a stake of ${minStake}`, calculateSlotsOdds(paytable, minStake).returnToPlayer],
  ],
  expectation({ paytable }) {
    const known = new Map<number, number>([[0, 0]]);
    const exactly = (stake: number): number => {
      const expected = known.get(stake) ?? (stake * calculateSlotsOdds(paytable, stake).returnToPlayer.percent) / 100;
      known.set(stake, expected);
      return expected;
    };
    // Hundreds lose nothing to rounding, so a hundred enumerations cover every stake.
    return ({ stake }) => Math.floor(stake / 100) * exactly(100) + exactly(stake % 100);
  },
};
