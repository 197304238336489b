import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { loadChipPolicy } from '#platform/config';
import { convertToCash, loadCashierTerms } from './terms.js';

const ON = { CROUPIER_CASHIER: 'true', CROUPIER_CASHIER_GUILD_ID: '42' };

test('an amount converts exactly, and alike in both directions, or is refused', async () => {
  const side = fc.integer({ min: 1, max: 20 });
  await fc.assert(
    fc.property(side, side, fc.integer({ min: 1, max: 10_000 }), (cash, perChips, chips) => {
      const terms = loadCashierTerms({ ...ON, CROUPIER_CASHIER_RATE: ` ${cash} : ${perChips}` });
      for (const direction of ['DEPOSIT', 'WITHDRAWAL']) {
        if ((chips * cash) % perChips === 0)
          expect(convertToCash(terms, direction, chips)).toBe((chips * cash) / perChips);
        else expect(() => convertToCash(terms, direction, chips)).toThrow('in multiples of');
      }
    }),
    { seed: 1 },
  );
});

test.each([
  [{ CROUPIER_CASHIER_GUILD_ID: '' }, 'must be set'],
  [{ CROUPIER_CASHIER_RATE: '1.5' }, 'cash:chips'],
  [{ CROUPIER_CASHIER_RATE: '1:0' }, 'cash:chips'],
  [{ CROUPIER_CASHIER_RATE: '1000000:1' }, 'at most 2147483647 cash'],
  [{ CROUPIER_MIN_TRANSFER: '20000' }, 'must allow'],
])('the settings %j are refused', (settings, cause) => {
  expect(() => loadCashierTerms({ ...ON, ...settings })).toThrow(cause);
});

test.each([
  [{}, { cashier: false, freeChips: true }],
  [ON, { cashier: true, freeChips: false }],
  [
    { ...ON, CROUPIER_FREE_CHIPS: '' },
    { cashier: true, freeChips: false },
  ],
  [
    { ...ON, CROUPIER_FREE_CHIPS: 'true' },
    { cashier: true, freeChips: true },
  ],
])('the settings %j give the policy %j', (settings, policy) => {
  expect(loadChipPolicy(settings)).toEqual(policy);
});
