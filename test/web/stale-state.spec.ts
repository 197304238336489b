import { expect, it } from '@jest/globals';
import { requestAsPlayer, getButton, clickLink, clickButton, expectText, useBrowser } from './browser.fixture.js';

const { casino, signIn } = useBrowser();

it("shows none of a player's data on Back after sign-out", async () => {
  const page = await signIn('/wallet', { name: 'Previous' });
  await page.evaluate(`addEventListener('pageshow', ({ persisted }) => {
      if (persisted) localStorage.restoredText = document.body.textContent;
    })`);
  await clickButton(page, 'Sign out');
  await clickButton(page, 'Yes, sign out');
  await page.waitForURL('/');
  await getButton(page, 'Play as a guest').waitFor();
  await page.evaluate('history.back()');
  await expectText(page, 'Sign in to play');
  expect(await page.textContent('body')).not.toContain('Previous');
  // Undefined would mean that the page did not come from the back/forward cache.
  expect(await page.evaluate('localStorage.restoredText')).toBe('');
});

it('totals whole roulette rounds after a reload, where a page of bets ends inside one', async () => {
  const page = await signIn('/play/express/roulette');
  // One chip on each of the 37 pockets loses exactly one chip, whatever the outcome.
  const bets = Array.from({ length: 4 * 37 }, (_, index) => `{ selection: "number ${index % 37}", stake: 1 }`);
  const { totals } = await requestAsPlayer(
    page,
    `mutation { placeRouletteBets(input: { requestId: "slip", room: "express", bets: [${bets.join()}] }) {
        ... on BetSlip { totals { net } } } }`,
  );
  expect(totals.net).toBe(-4);
  await page.reload();
  await expectText(page, 'staked 148, paid 144');
  await expectText(page, 'Staked 148 · Receipt−4');
});

it('shortens a break only through "End it early"', async () => {
  const page = await signIn('/limits');
  const getBreakHours = async () => {
    const { limits } = await requestAsPlayer(page, '{ me { limits { breakEndsAt } } }');
    return Math.round((Date.parse(limits.breakEndsAt) - Date.now()) / 3_600_000);
  };
  const submit = (name) =>
    Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes('takeBreak')),
      clickButton(page, name),
    ]);
  await getButton(page, 'Start the break').waitFor();
  // As from another tab: this page does not know of the break.
  await requestAsPlayer(page, 'mutation { takeBreak(hours: 720) { __typename } }');
  await submit('Start the break');
  expect(await getBreakHours()).toBe(720);
  await submit('Extend the break');
  expect(await getBreakHours()).toBe(720);
  await page.getByLabel('How long').selectOption('1 year');
  await submit('Extend the break');
  expect(await getBreakHours()).toBe(8_760);
  await submit('End it early');
  expect(await getBreakHours()).toBe(24);
});

it('shows lifetime totals past 2^53 exactly', async () => {
  const page = await signIn('/');
  await requestAsPlayer(
    page,
    'mutation { flipCoin(input: { requestId: "one", side: HEADS, stake: 1 }) { __typename } }',
  );
  const { id } = await requestAsPlayer(page, '{ me { id } }');
  const addToStaked = (chips) =>
    casino.sql('UPDATE player_statistics SET staked = staked + $2 WHERE player_id = $1', id, String(chips));
  await addToStaked(2n ** 53n);
  try {
    await clickLink(page, 'Statistics');
    await expectText(page, '9,007,199,254,740,993');
  } finally {
    await addToStaked(-(2n ** 53n));
  }
});
