import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { waitUntil } from '../support/wait.js';
import {
  waitForBalance,
  getButton,
  calculateBalance,
  clickButton,
  expectText,
  waitForSettledBets,
  useBrowser,
} from './browser.fixture.js';

const { casino, signIn } = useBrowser();

it('keeps a table through a restart of the API and a reload', async () => {
  const page = await signIn(`/play/${await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } })}/roulette`);
  await clickButton(page, 'Red');
  await waitForBalance(page, 990);
  await casino.api.kill();
  await expectText(page, 'Reconnecting');
  await clickButton(page, 'Odd');
  await casino.restartApi();
  await waitForBalance(page, 980);
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await page.reload();
  await getButton(page, 'Red, 10 staked').waitFor();
  await getButton(page, 'Odd, 10 staked').waitFor();
  await expectText(page, 'Bets close in');
});

it.each(['request', 'reply'])('plays a bet once when its %s is lost and the page is reloaded', async (lost) => {
  const page = await signIn('/play/express/coin');
  const requestIds = [];
  let isDisconnected = true;
  await page.route('/graphql', async (route) => {
    const { query, variables } = route.request().postDataJSON();
    const requestId = query.includes('flipCoin') && variables.input.requestId;
    const shouldDrop = requestId && isDisconnected;
    if (shouldDrop && lost === 'reply') await route.fetch();
    if (requestId) requestIds.push({ requestId, shouldDrop });
    await (shouldDrop ? route.abort() : route.continue()).catch(() => undefined);
  });
  await clickButton(page, 'Heads');
  await waitUntil(() => requestIds.length > 1);
  await page.reload();
  isDisconnected = false;
  await waitUntil(() => requestIds.some(({ shouldDrop }) => !shouldDrop));
  await waitUntil(() => page.evaluate('sessionStorage.length === 0'));
  const bets = await waitForSettledBets(page, 1);
  expect(bets).toHaveLength(1);
  expect(new Set(requestIds.map(({ requestId }) => requestId)).size).toBe(1);
  await waitForBalance(page, calculateBalance(bets));
});
