import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { createLosingSlotsRules } from '../support/community.js';
import { waitUntil } from '../support/wait.js';
import {
  waitForBalance,
  getButton,
  clickLink,
  clickButton,
  expectText,
  waitForSettledBets,
  expectVerdict,
  useBrowser,
  requestAsPlayer,
} from './browser.fixture.js';

/** Intercepts queries that contain `text`. `waitForRequest` waits for one, and `release` forwards the oldest. */
async function holdQueries(page, text) {
  const held = [];
  await page.route('/graphql', (route) =>
    route.request().postDataJSON().query.includes(text) ? held.push(route) : route.continue(),
  );
  return {
    waitForRequest: () => waitUntil(() => held.length > 0),
    release: () => held.shift().continue(),
  };
}

const { casino, signIn } = useBrowser();

const getVerifierLink = (page) => page.getByRole('link', { name: 'Verify this bet' });

it('links a bet to the verifier only once the receipt itself has its seed', async () => {
  const page = await signIn('/play/express/slots');
  await clickButton(page, 'Spin');
  await clickLink(page, 'Receipt');
  await expectText(page, 'Still sealed');
  const receipt = await holdQueries(page, 'query Receipt');
  await clickButton(page, 'Reveal the seed to verify');
  await getButton(page, 'Reveal the seed to verify').waitFor({ state: 'detached' });
  await receipt.waitForRequest();
  expect(await getVerifierLink(page).count()).toBe(0);
  await receipt.release();
  await getVerifierLink(page).click();
  await expectVerdict(page, 'Verified');
});

it("waits on the receipt of a shared round until that round's seed is out", async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const page = await signIn(`/play/${room}/roulette`);
  await clickButton(page, 'Red');
  await waitForBalance(page, 990);
  // With the bet taken back, the round's end sends this player no event.
  await clickButton(page, 'Undo');
  const [{ id, receipt }] = await waitForSettledBets(page, 1);
  await page.goto(`/bets/${id}`);
  await expectText(page, 'Still sealed');
  expect(await getVerifierLink(page).count()).toBe(0);
  await casino.runCli(['rounds', 'void', receipt.roundId, '--reason', 'Closing early']);
  await getVerifierLink(page).click();
  await expectVerdict(page, 'Verified');
});

it("never gives one stake's odds as another's", async () => {
  const page = await signIn('/play/express/slots');
  const oddsText = page.getByText('the return to player is');
  await oddsText.waitFor({ state: 'attached' });
  const odds = await holdQueries(page, 'query SlotsOdds');
  await page.getByLabel('Stake 1–100').fill('4');
  await odds.waitForRequest();
  expect(await oddsText.count()).toBe(0);
  await odds.release();
  await clickButton(page, 'Rules and odds');
  await expectText(page, 'At a stake of 4, the return to player is 95.44%');
});

it("never lists one game's leaders under another game", async () => {
  const page = await signIn(`/play/${await casino.createRoom({ slots: createLosingSlotsRules() })}/slots`, {
    name: 'Joan',
  });
  await clickButton(page, 'Spin');
  await expectText(page, 'You lose 10');
  await clickLink(page, 'Leaderboard');
  await clickButton(page, 'List me');
  await expectText(page.getByRole('table'), 'Joan');
  const board = await holdQueries(page, 'query Leaderboard');
  await page.getByLabel('Game').selectOption('Craps');
  await board.waitForRequest();
  expect(await page.getByRole('table').count()).toBe(0);
  await board.release();
  await expectText(page, 'Nobody is listed yet');
  // Other files expect an empty leaderboard.
  await requestAsPlayer(page, 'mutation { showOnLeaderboard(shown: false) { onLeaderboard } }');
});

it('shows a list whose response takes longer than the time between two polls', async () => {
  const page = await signIn('/');
  await page.clock.install();
  const list = await holdQueries(page, 'tables: blackjackTables');
  await page.goto('/play/main/blackjack');
  await list.waitForRequest();
  await page.clock.runFor(5_000);
  await list.release();
  await expectText(page, 'Table 1');
});
