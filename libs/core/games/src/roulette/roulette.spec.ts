import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { Refusal } from '#core/common';
import { roulette, listRouletteOdds } from './game.js';
import { ROULETTE_SELECTIONS } from './layout.js';

const rules = roulette.rulesSchema.parse({});
const outcomes = Array.from({ length: 37 }, (_, pocket) => roulette.draw(rules, { nextInt: () => pocket }));

it('returns 36/37 on each of 157 selections', () => {
  expect(new Set(ROULETTE_SELECTIONS.map(({ name }) => name)).size).toBe(157);
  for (const { name: selection, returnToPlayer } of listRouletteOdds(rules)) {
    const paid = outcomes.reduce(
      (sum, outcome) => sum + roulette.calculatePayout(rules, outcome, { selection, stake: 1 }),
      0,
    );
    expect({ selection, paid }).toEqual({ selection, paid: 36 });
    expect(returnToPlayer).toMatchObject({ numerator: '36', denominator: '37' });
  }
});

it('lets a room pay less, and never more', () => {
  const reducedRules = roulette.rulesSchema.parse({ returns: { number: 35 } });
  expect(roulette.calculatePayout(reducedRules, outcomes[17], { selection: 'number 17', stake: 100 })).toBe(3_500);
  expect(roulette.rulesSchema.safeParse({ returns: { number: 37 } }).success).toBe(false);
});

it('reads a selection whatever its letter case, spacing, commas and order', async () => {
  const typed = fc.constantFrom(...ROULETTE_SELECTIONS).chain(({ name }) => {
    const [kind, ...numbers] = name.split(' ');
    return fc.record({
      name: fc.constant(name),
      kind: fc.mixedCase(fc.constantFrom(kind, kind.replace('_', '-'), kind.replace('_', ' '))),
      numbers: fc.shuffledSubarray(numbers, { minLength: numbers.length }),
      gap: fc.constantFrom(' ', '  ', ',', ' , ', '\t', '\u00a0'),
    });
  });
  const property = fc.property(typed, ({ name, kind, numbers, gap }) => {
    expect(roulette.parseSelection(` ${kind} ${numbers.join(gap)}\r\n`)).toBe(name);
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

it.each(['number 00', 'number -1', 'number 1.5', 'split 17', 'red 1', 'constructor', ''])('refuses "%s"', (text) => {
  expect(() => roulette.parseSelection(text)).toThrow(/is not a selection on the roulette layout/);
});

it('answers any text with a stored form or a refusal', async () => {
  const word = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('split', 'number', '0', '3', '17', '-'));
  const property = fc.property(fc.array(word, { maxLength: 4 }), (words) => {
    let stored;
    try {
      stored = roulette.parseSelection(words.join(' '));
    } catch (error) {
      return error instanceof Refusal;
    }
    return ROULETTE_SELECTIONS.some(({ name }) => name === stored);
  });
  await fc.assert(property, { seed: 4, numRuns: 1_000 });
});
