import { expect, it } from '@jest/globals';
import { HOUR_MS, joinTable, expireDeadline, TestSeat } from '../support/tables.js';
import { waitUntil } from '../support/wait.js';
import {
  requestAsPlayer,
  waitForBalance,
  getButton,
  calculateBalance,
  clickLink,
  PHONE,
  clickButton,
  selectRoom,
  expectText,
  waitForSettledBets,
  expectVerdict,
  watchBalance,
  useBrowser,
} from './browser.fixture.js';

const readResult = (page) => page.getByTestId('result').textContent();
const readCards = (locator) => locator.locator('.card').evaluateAll((cards) => cards.map((card) => card.ariaLabel));
const getTableId = async (page) => (await requestAsPlayer(page, '{ myTables { id } }'))[0].id;

const RANKS = { A: 'Ace', K: 'King', Q: 'Queen', J: 'Jack', T: '10' };
const SUITS = { s: 'spades', h: 'hearts', d: 'diamonds', c: 'clubs' };
const formatCardLabels = (cards) => cards.map(([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`);

/** Presses the first of these buttons that is on, and waits for the table's response. False if none is on. */
async function tryMove(page, ...names) {
  for (const name of names) {
    const move = page.locator('.controls').getByRole('button', { name, disabled: false });
    if ((await move.count()) === 0) continue;
    await Promise.all([page.waitForResponse((reply) => /mutation/.test(reply.request().postData())), move.click()]);
    return true;
  }
  return false;
}

/** Has every page make these moves whenever it can, until each shows what it was paid. */
const playUntilPaid = (pages, ...names) =>
  waitUntil(async () => {
    for (const page of pages) await tryMove(page, ...names);
    return (await Promise.all(pages.map(readResult))).every((text) => text.includes('paid'));
  });

/** Bets until a hand is dealt that waits for the player. */
const dealPlayableHand = (page) =>
  waitUntil(async () => {
    await tryMove(page, 'Deal', 'Decline');
    return page.getByRole('button', { name: 'Stand', disabled: false }).count();
  });

const { casino, openPage, signIn } = useBrowser();

const expireTableDeadline = async (game, id) => {
  const watcher = new TestSeat(casino.visitor, game, id);
  await watcher.waitForView(({ deadline }) => deadline);
  await expireDeadline(casino, watcher);
};

it('keeps a hand of blackjack through a reload and a restart of the API, and verifies it', async () => {
  const page = await signIn('/play/main/blackjack');
  await clickLink(page, 'Play alone');
  await dealPlayableHand(page);
  const dealt = await readCards(page.locator('.felt'));
  expect(dealt.filter((card) => card === 'Face-down card')).toHaveLength(1);
  await page.reload();
  await expectText(page, 'Your move');
  expect(await readCards(page.locator('.felt'))).toEqual(dealt);

  await casino.api.kill();
  await clickButton(page, 'Double +10');
  await expectText(page, 'Reconnecting');
  await casino.restartApi();
  await expectText(page, 'staked 20,');
  const bets = await waitForSettledBets(page, 2);
  expect(bets.filter(({ selection }) => selection === 'double')).toHaveLength(1);
  const { dealer, hands } = bets.at(-1).receipt.outcome;
  expect(await readCards(page.locator('.felt'))).toEqual(formatCardLabels([...dealer.cards, ...hands[0].cards]));
  await waitForBalance(page, calculateBalance(bets));

  await page.locator('.recent a', { hasText: 'Staked 20' }).click();
  await clickButton(page, 'Reveal the seed to verify');
  await clickLink(page, 'Verify this bet');
  await expectVerdict(page, 'Verified');
  expect(await page.locator('.replay li').last().textContent()).toContain(
    `10 on double returns ${bets.at(-1).returned}`,
  );
  const receipt = JSON.parse(await page.getByLabel('Receipt').inputValue());
  receipt.play.actions.at(-1).move.type = 'stand';
  await page.getByLabel('Receipt').fill(JSON.stringify(receipt));
  await expectVerdict(page, 'Failed');
});

it('splits a pair into two hands, and plays each', async () => {
  const page = await signIn('/');
  const [{ value: token }] = await page.context().cookies();
  const seat = new TestSeat(casino.createClient(token), 'Blackjack');
  await seat.open();
  await seat.dealUntil('SPLIT', { stake: 1 });
  await page.reload();
  await page.getByRole('group', { name: 'Your seats' }).getByRole('link').click();
  await clickButton(page, 'Split +1');
  await page.locator('.hand').nth(1).waitFor();
  await playUntilPaid([page], 'Stand');
  const { hands } = (await seat.refresh()).play;
  for (const [index, { cards }] of hands.entries()) {
    expect(await readCards(page.locator('.hand').nth(index))).toEqual(formatCardLabels(cards));
  }
  await expectText(page, `staked 2, paid ${hands[0].returned + hands[1].returned}`);
  await clickButton(page, 'Leave table');
  await expectText(page, 'Play alone');
  expect(await requestAsPlayer(page, '{ myTables { id } }')).toEqual([]);
});

it('deals two players at one blackjack table the same dealer', async () => {
  const room = await casino.createRoom({ blackjack: { bettingWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS } });
  const path = `/play/${room}/blackjack`;
  const pages = await Promise.all([signIn(path), signIn(path, { name: 'Grace', ...PHONE })]);
  for (const page of pages) {
    await clickLink(page, 'Table 1');
    await clickButton(page, 'Take a seat');
    await clickButton(page, 'Bet');
    await waitForBalance(page, 990);
  }
  await clickButton(pages[0], 'Take down');
  await waitForBalance(pages[0], 1_000);
  await clickButton(pages[0], 'Chip of 25');
  await clickButton(pages[0], 'Bet');
  await pages[1].getByLabel('25 staked').waitFor();
  await expireTableDeadline('Blackjack', await getTableId(pages[0]));
  await playUntilPaid(pages, 'Stand', 'Decline');
  for (const page of pages) {
    const bets = await waitForSettledBets(page, 1);
    await waitUntil(async () => (await readCards(page.locator('.dealer'))).length > 1);
    expect(await readCards(page.locator('.dealer'))).toEqual(
      formatCardLabels(bets.at(-1).receipt.outcome.dealer.cards),
    );
    await waitForBalance(page, calculateBalance(bets));
  }
});

it('holds and draws at video poker by keyboard, and recomputes the hand from typed seeds', async () => {
  const page = await signIn('/play/main/video_poker');
  await clickButton(page, 'Deal');
  await page.getByRole('button', { name: 'Draw', disabled: false }).waitFor();
  for (const key of ['1', '2', '4', '2', 'Enter']) await page.keyboard.press(key);
  const [{ id, returned, receipt }] = await waitForSettledBets(page, 1);
  expect(receipt.outcome.held).toEqual([0, 3]);
  await expectText(page, `staked 10, paid ${returned}`);
  expect(await readCards(page.locator('.felt'))).toEqual(formatCardLabels(receipt.outcome.cards));
  await waitForBalance(page, 990 + returned);

  await clickLink(page, 'Seeds');
  await clickButton(page, 'Reveal the old seed and switch');
  const { serverSeed } = await waitUntil(async () => {
    const { round } = await requestAsPlayer(page, `{ bet(id: "${id}") { round { serverSeed } } }`);
    return round.serverSeed && round;
  });
  await clickLink(page, 'Verify');
  await clickButton(page, 'From seeds');
  await page.getByLabel('Game').selectOption('Video poker');
  await page.getByLabel('Server seed').fill(serverSeed);
  await page.getByLabel('Client seed').fill(receipt.clientSeed);
  await page.getByLabel('Moves').fill('Bet 10\r\n\r\n HOLD  1 4');
  await clickButton(page, 'Compute');
  await expectText(page, receipt.outcome.cards.join(' '));
  await expectText(page, `10 on hand returns ${returned}`);
  await page.getByLabel('Moves').fill('bet 10, hit');
  await clickButton(page, 'Compute');
  await expectText(page, 'is not a move');
});

it('sets a point at craps, takes odds and takes them down, and pays only once the dice lie still', async () => {
  const page = await signIn('/play/main/craps/own');
  await expectText(page, 'Coming out');
  expect(await getButton(page, 'Field').isEnabled()).toBe(false);
  await waitUntil(async () => {
    if (await page.getByLabel('The point is').count()) return true;
    await clickButton(page, 'Pass');
    await clickButton(page, 'Roll');
    await page.locator('.puck.on').or(page.getByText('staked 10,')).first().waitFor();
  });
  const id = await getTableId(page);
  const { play } = await requestAsPlayer(page, `{ crapsTable(id: "${id}") { play { point } } }`);
  await page.getByLabel(`The point is ${play.point}`).waitFor();
  await clickButton(page, 'Chip of 100');
  await clickButton(page, 'Pass odds');
  await getButton(page, `Pass odds, ${{ 4: 30, 10: 30, 5: 40, 9: 40 }[play.point] ?? 50} staked`).waitFor();
  await clickButton(page, 'Take down Pass odds');
  await getButton(page, 'Pass odds').waitFor();

  // Between them these win on every roll but 5, 6 and 8, and a Place bet on each covers those.
  await clickButton(page, 'Chip of 5');
  for (const name of ['Field', 'Any seven', 'Place 5', 'Place 6', 'Place 8']) await clickButton(page, name);
  await getButton(page, 'Place 8, 5 staked').waitFor();
  const available = async () => (await requestAsPlayer(page, '{ me { wallet { available } } }')).wallet.available;
  const before = await available();
  await waitForBalance(page, before);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const shown = await watchBalance(page, '.tumbling');
  await clickButton(page, 'Roll');
  await waitUntil(async () => (await available()) > before);
  await waitForBalance(page, await available());
  expect(new Set(await shown())).toEqual(new Set([before]));
});

it('shows a shared roll out, even if another player opens the next round at once', async () => {
  const room = await casino.createRoom({ craps: { bettingWindowMs: HOUR_MS } });
  const page = await signIn(`/play/${room}/craps`, { reducedMotion: 'no-preference' });
  await clickButton(page, 'Open a shared table');
  await clickButton(page, "Don't pass");
  await expectText(page, 'Next roll in');
  const other = await joinTable(casino, { game: 'Craps', id: await getTableId(page) });
  await expectText(page, 'Ben');
  const announced = expectText(page, 'staked 10,');
  while (other.view.round.status === 'OPEN') await expireDeadline(casino, other);
  expect(await other.bet({ selection: 'pass' })).toMatchObject({ round: { status: 'OPEN' } });
  await announced;
  await waitForBalance(page, calculateBalance(await waitForSettledBets(page, 1)));
  await expectText(page, "Bet on Pass or Don't pass");
});

it("plays hold'em between two players, in front of a visitor who sees no hole cards", async () => {
  const room = await casino.createRoom({ holdem: { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS } });
  const path = `/play/${room}/holdem`;
  const pages = await Promise.all([signIn(path), signIn(path, { name: 'Grace', ...PHONE })]);
  for (const page of pages) {
    await clickLink(page, 'Table 1');
    await page.getByLabel('Buy-in 40–200').fill('100');
    await clickButton(page, 'Take a seat');
    await waitForBalance(page, 900);
  }
  await pages[0].getByLabel('Top-up 1–100').fill('20');
  await clickButton(pages[0], 'Top up');
  await waitForBalance(pages[0], 880);
  const visitor = await openPage('/');
  await (await selectRoom(visitor, room)).getByRole('link', { name: /Ada.*Grace/ }).click();
  await expireTableDeadline('Holdem', await getTableId(pages[0]));

  await expectText(visitor, 'Pot 3');
  expect(await readCards(visitor.locator('.seat-layout'))).toEqual(Array(4).fill('Face-down card'));
  const [first, second] = (await readResult(visitor)).includes('Ada to act') ? pages : pages.toReversed();
  await first.getByLabel(/Raise to 4–/).fill('3');
  expect(await getButton(first, 'Raise').isEnabled()).toBe(false);
  await clickButton(first, 'Pot');
  await clickButton(first, 'Raise to 6');
  await getButton(second, 'Call 4').waitFor();
  await playUntilPaid(pages, 'Call', 'Check');
  await expectText(visitor, /takes \d+ with/);
  expect(await readCards(visitor.locator('.seat-layout'))).toHaveLength(9);
  expect(await readCards(visitor.locator('.seat-layout'))).not.toContain('Face-down card');

  await clickButton(pages[1], 'Sit out');
  await expectText(visitor, 'Waiting for two players');
  for (const page of pages) {
    await clickButton(page, 'Leave table');
    await waitForBalance(page, calculateBalance(await waitForSettledBets(page, 1)));
  }
  await pages[0].locator('.histories summary').click();
  await expectText(pages[0], 'raises to 6');
  await pages[0].locator('.histories').getByRole('link', { name: 'Verify' }).click();
  await expectVerdict(pages[0], 'Verified');
  await expectText(pages[0], 'Raise, to 6');
});
