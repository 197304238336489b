import { expect, it } from '@jest/globals';
import { HOLDINGS_AFTER, INITIAL_HOLDINGS, useCashier } from '../support/cashier.js';
import { waitForBalance, getButton, clickButton, expectText, useBrowser } from './browser.fixture.js';

const { casino, customer } = useCashier({ CROUPIER_PUBLIC_URL: 'http://localhost' });
const { openPage } = useBrowser(casino);

it('deposits and withdraws, and offers no more than the wallet holds', async () => {
  const player = await customer();
  const cookies = [{ name: 'croupier_login', value: player.token, domain: '127.0.0.1', path: '/' }];
  const page = await openPage('/wallet', { storageState: { cookies } });
  await page.getByLabel('Chips').fill('101');
  expect(await getButton(page, 'Withdraw').isEnabled()).toBe(false);
  await page.getByLabel('Chips').fill('30');
  await expectText(page, 'worth 300 in cash');
  await clickButton(page, 'Deposit');
  await waitForBalance(page, HOLDINGS_AFTER.deposit.available);
  await page.getByLabel(/^Chips$/).fill('30');
  await clickButton(page, 'Withdraw');
  await page.getByRole('row', { name: /^Withdrawal .* Completed 30 300$/ }).waitFor();
  expect(await player.holdings()).toEqual(INITIAL_HOLDINGS);
});
