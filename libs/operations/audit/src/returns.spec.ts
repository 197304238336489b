import { expect, it } from '@jest/globals';
import { MAX_CHIPS } from '#core/common';
import { roulette } from '#core/games';
import { ReturnsTally } from './returns.js';

it('keeps totals past 2^53 exact', () => {
  const tally = new ReturnsTally();
  const rules = roulette.rulesSchema.parse({});
  const bet = { selection: roulette.parseSelection('red'), stake: MAX_CHIPS, returned: MAX_CHIPS, status: 'PUSHED' };
  for (let index = 0; index < 3; index++) tally.add(roulette, rules, bet);
  const total = 3n * BigInt(MAX_CHIPS);
  expect(tally.report()).toMatchObject([{ staked: total, returned: total, observedPercent: 100 }]);
});
