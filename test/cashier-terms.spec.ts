import { beforeAll, expect, test } from '@jest/globals';
import { useCashier } from './support/cashier.js';
import { REFUSAL_FRAGMENT } from './support/player.js';

const { casino, customer } = useCashier();
const CLOSED = { code: 'CASHIER_UNAVAILABLE', message: expect.stringContaining('confirms') };
let player, operator;

const getTerms = () => operator.request('{ cashierTerms { isConfirmed outstandingChips outstandingCash } }');
const confirmTerms = (maxCash) =>
  operator.request(`mutation { confirmCashierTerms(maxCash: "${maxCash}", reason: "Agreed") {
    ... on CashierTerms { isConfirmed } ${REFUSAL_FRAGMENT} } }`);

beforeAll(async () => {
  [player, operator] = await Promise.all([customer(), casino.createOperator(), casino.createGuest()]);
});

test('a raised rate closes the cashier until an operator accepts the total', async () => {
  await casino.restartApi({ CROUPIER_CASHIER_RATE: '25:1' });
  expect(await getTerms()).toEqual({ isConfirmed: false, outstandingChips: '100', outstandingCash: '2500' });
  expect([await player.withdraw(10), await player.deposit(10)]).toMatchObject([CLOSED, CLOSED]);
  expect(casino.logs.join()).toContain('worth 2500 cash');
  expect((await casino.runCli(['cashier'])).stdout).toContain('cashier confirm --max-cash 2500');
  expect(await confirmTerms('2499')).toMatchObject({ code: 'PRICE_CHANGED' });
  expect(await confirmTerms('2.500')).toMatchObject({ code: 'INVALID_INPUT' });

  expect(await casino.runCli(['cashier', 'confirm', '--max-cash', '2500', '--reason', 'Agreed'])).toMatchObject({
    exitCode: 0,
  });
  expect(await player.waitForTransfer(await player.withdraw(10))).toMatchObject({ status: 'COMPLETED', cash: 250 });
  const { items } = await operator.request('{ operatorActions(first: 1) { items { action } } }');
  expect(items).toEqual([{ action: 'confirm cashier rate 25:1 for 2500 cash' }]);
});

test('a lower rate needs no confirmation, and an API that keeps the higher one is refused', async () => {
  await casino.startApi({ CROUPIER_CASHIER_RATE: '5:1' });
  expect(await getTerms()).toMatchObject({ isConfirmed: true, outstandingCash: '450' });
  expect(await player.withdraw(10)).toMatchObject(CLOSED);
});

test.each([
  ['another guild', [{}]],
  ['switching it off and on', [{ CROUPIER_CASHIER: 'false' }, {}]],
])('%s needs a confirmation', async (_change, restarts) => {
  const base = { CROUPIER_CASHIER_RATE: '5:1', CROUPIER_CASHIER_GUILD_ID: '42', CROUPIER_DISCORD_GUILD_ID: 'any' };
  for (const env of restarts) await casino.restartApi({ ...base, ...env });
  expect(await player.withdraw(10)).toMatchObject(CLOSED);
  expect(await confirmTerms('450')).toEqual({ isConfirmed: true });
});
