import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import {
  waitForBalance,
  getButton,
  calculateBalance,
  PHONE,
  clickButton,
  expectText,
  waitForSettledBets,
  watchBalance,
  useBrowser,
} from './browser.fixture.js';

const LONG_RESULT_WINDOW = { bettingWindowMs: 500, resultWindowMs: 60_000, renewalWindowMs: 1_000 };

/** A point on a number's cell, in fractions of its width and height. */
async function clickCell(page, number, right, down) {
  await getButton(page, `Number ${number}`).evaluate((cell) => cell.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await getButton(page, `Number ${number}`).boundingBox();
  await page.mouse.click(x + width * right, y + height * down);
}

const { casino, signIn } = useBrowser();

it('flips a coin, and keeps a win out of the balance until the coin lands', async () => {
  const page = await signIn('/play/express/coin', { reducedMotion: 'no-preference' });
  const collectBalances = await watchBalance(page, '.tossing');
  for (let bets = []; bets.at(-1)?.status !== 'WON';) {
    const before = calculateBalance(bets);
    await clickButton(page, 'Heads');
    bets = await waitForSettledBets(page, bets.length + 1);
    await page
      .locator('.recent li')
      .nth(Math.min(bets.length, 6) - 1)
      .waitFor();
    await expectText(page, bets.at(-1).status === 'WON' ? 'You win 10' : 'You lose 10');
    await waitForBalance(page, calculateBalance(bets));
    const shown = await collectBalances();
    expect(shown).not.toEqual([]);
    expect(Math.max(...shown)).toBeLessThanOrEqual(before);
  }
});

it('spins paced slots, then waits out the cool-down, also after a reload', async () => {
  const page = await signIn(`/play/${await casino.createRoom({ slots: { pace: LONG_RESULT_WINDOW } })}/slots`);
  await clickButton(page, 'Chip of 25');
  await clickButton(page, 'Spin');
  const bets = await waitForSettledBets(page, 1);
  await expectText(
    page,
    new RegExp(`${bets[0].receipt.outcome.reels.join(', ')} · staked 25, paid ${bets[0].returned}`, 'i'),
  );
  await waitForBalance(page, calculateBalance(bets));
  await page.reload();
  await expectText(page, 'Next spin in');
  expect(await getButton(page, 'Spin').isEnabled()).toBe(false);
});

it('offers only legal stakes on instant slots, and shows the odds for the stake', async () => {
  const page = await signIn('/play/express/slots');
  await page.getByLabel('Stake 1–100').fill('101');
  expect(await getButton(page, 'Spin').isEnabled()).toBe(false);
  await page.getByLabel('Stake 1–100').fill('4');
  await clickButton(page, 'Spin');
  await expectText(page, 'staked 4,');
  await clickButton(page, 'Rules and odds');
  await expectText(page, '95.44%');
});

it.each([
  [
    'desktop',
    {},
    [
      [1, 0.5],
      [1, 0],
      [0.5, 1],
    ],
  ],
  [
    'phone',
    PHONE,
    [
      [0.5, 1],
      [1, 1],
      [0, 0.5],
    ],
  ],
])('takes chips on the edges and corners of a %s layout', async (_size, options, [split, corner, street]) => {
  const page = await signIn('/play/express/roulette', options);
  await clickCell(page, 16, ...split);
  await clickCell(page, 16, ...corner);
  await clickCell(page, 16, ...street);
  await clickButton(page, 'Number 5');
  await clickButton(page, 'Undo');
  await clickButton(page, 'Spin');
  const bets = await waitForSettledBets(page, 3);
  expect(bets.map(({ selection }) => selection).sort()).toEqual(['corner 16 17 19 20', 'split 16 19', 'street 6']);
  await expectText(page, 'staked 30,');
  expect(await page.locator('.winner .label').textContent()).toBe(String(bets[0].receipt.outcome.pocket));
  await waitForBalance(page, calculateBalance(bets));
});

it('bets by keyboard, takes the bet back, and explains a refusal', async () => {
  const path = `/play/${await casino.createRoom({ roulette: { pace: { ...LONG_BETTING_WINDOW, maxEntries: 1 } } })}/roulette`;
  const page = await signIn(path);
  await getButton(page, 'Number 17').focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await getButton(page, 'Split 17 20, 10 staked').waitFor();
  await waitForBalance(page, 990);
  await clickButton(page, 'Undo');
  await waitForBalance(page, 1_000);
  await clickButton(page, 'Red');
  expect(await page.locator('.controls').getByRole('alert').textContent()).toMatch(/\b1\b|no more|full/i);
});

it('shows two players at one table the same number', async () => {
  const path = `/play/${await casino.createRoom({ roulette: { pace: { ...LONG_RESULT_WINDOW, bettingWindowMs: 5_000 } } })}/roulette`;
  const pages = [await signIn(path), await signIn(path, { name: 'Grace' })];
  await Promise.all(pages.map((page) => expectText(page, 'Place your bets')));
  await Promise.all([clickButton(pages[0], 'Red'), clickButton(pages[1], 'Black')]);
  const [[ada], [grace]] = await Promise.all(pages.map((page) => waitForSettledBets(page, 1)));
  expect(ada.receipt.roundId).toBe(grace.receipt.roundId);
  const { pocket, colour } = ada.receipt.outcome;
  for (const [page, bet] of [
    [pages[0], ada],
    [pages[1], grace],
  ]) {
    await expectText(page, `${pocket} ${colour.toLowerCase()} · staked 10, paid ${bet.returned}`);
    expect(await page.locator(`.numbers .${colour.toLowerCase()}`).allTextContents()).toEqual([String(pocket)]);
    expect(await getButton(page, 'Odd').isEnabled()).toBe(false);
    await waitForBalance(page, calculateBalance([bet]));
  }
});
