import { expect, it } from '@jest/globals';
import { slots } from './game.js';
import { calculateSlotsOdds } from './odds.js';

const rules = slots.rulesSchema.parse({});
const listViolations = (input) =>
  slots.rulesSchema.safeParse(input).error?.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);

it('has the published odds', () => {
  const { returnToPlayer, returnsChips, winsMoreThanStake } = calculateSlotsOdds(rules.paytable);
  expect(returnToPlayer).toEqual({ numerator: '190876747', denominator: '200000000', percent: 95.4383735 });
  expect(returnsChips.percent).toBe(89.479456);
  expect(winsMoreThanStake.percent).toBe(11.21143);
  expect(calculateSlotsOdds(rules.paytable, 1).winsMoreThanStake.percent).toBe(0.195664);
  for (const stake of [1, 2, 3])
    expect(calculateSlotsOdds(rules.paytable, stake).returnToPlayer.percent).toBe(92.684432);
});

it('loses nothing to rounding only at multiples of 4', () => {
  const stakes = [4, 5, 6, 7, 8, 50, 99, 100];
  const whole = stakes.filter(
    (stake) => calculateSlotsOdds(rules.paytable, stake).returnToPlayer.percent === 95.4383735,
  );
  expect(whole).toEqual([4, 8, 100]);
});

it('maps the 100 stops to symbols in order, by weight', () => {
  const stops = Array.from({ length: 100 }, (_, stop) => slots.draw(rules, { nextInt: () => stop }).reels[0]);
  const weights = { cherry: 35, apple: 25, banana: 18, peach: 12, diamond: 8, seven: 2 };
  expect(stops).toEqual(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
});

it('pays a multiple exactly where floats would not', () => {
  const reducedRules = slots.rulesSchema.parse({ paytable: { twoPairs: 1.15 } });
  expect(slots.calculatePayout(reducedRules, { reels: ['apple', 'apple', 'peach', 'peach'] }, { stake: 100 })).toBe(
    115,
  );
});

it('refuses invalid rules with their path and cause', () => {
  const symbols = rules.paytable.symbols.slice(1);
  expect(listViolations({ paytable: { twoPairs: 2 } })).toEqual([
    'paytable: must not return more than 99% to the player',
  ]);
  expect(listViolations({ paytable: { symbols } })).toEqual(['paytable.symbols: weights must add up to 100']);
  expect(listViolations({ minStake: 101 })).toEqual(['maxStake: must not be below minStake']);
  expect(listViolations({ maxstake: 5 })).toEqual([expect.stringContaining('maxstake')]);
});
