import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { createLosingSlotsRules } from '../support/community.js';
import {
  requestAsPlayer,
  waitForBalance,
  getButton,
  clickLink,
  clickButton,
  selectRoom,
  expectText,
  useBrowser,
} from './browser.fixture.js';

const { casino, openPage, signIn } = useBrowser();

it('sells a hat, which the lobby then shows on a player at a table', async () => {
  const items = [
    { id: 'topper', kind: 'HAT', name: '<i>Topper</i>', emoji: '🎩', price: 301 },
    { id: 'halo', kind: 'FRAME', name: 'Halo', colour: '#ffd700', price: 5_001 },
  ];
  const operator = await casino.createOperator();
  await operator.request(
    'mutation ($items: [ShopItemInput!]!) { putShopItems(items: $items, reason: "Stock") { __typename } }',
    { items },
  );
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const page = await signIn('/shop');
  expect(await getButton(page, 'Buy for 5,001').isEnabled()).toBe(false);
  await clickButton(page, 'Buy for 301');
  await waitForBalance(page, 699);
  await clickButton(page, 'Wear');
  await getButton(page, 'Take off').waitFor();
  await page.goto(`/play/${room}/roulette`);
  await clickButton(page, 'Red');
  await waitForBalance(page, 689);
  const seated = (await selectRoom(await openPage('/'), room)).getByRole('listitem');
  await seated.getByRole('img', { name: '<i>Topper</i>' }).waitFor();
  expect(await seated.textContent()).toBe('🎩Ada');
});

it('shows a few of many rooms, and remembers which was chosen', async () => {
  const rooms = await Promise.all(
    Array.from({ length: 5 }, (_, n) => casino.createRoom({ coin: {} }, { id: `wing-${n}` })),
  );
  const page = await openPage('/');
  const shown = () => page.locator('.room').evaluateAll((sections) => sections.map((room) => room.ariaLabel));
  await expectText(page, 'Your own wheel');
  expect(await shown()).toEqual(['Main floor', expect.any(String), expect.any(String), expect.any(String)]);
  await (await selectRoom(page, rooms[4])).waitFor();
  await page.reload();
  await page.getByRole('region', { name: rooms[4] }).waitFor();
  expect(await shown()).toEqual([rooms[4], 'Main floor', expect.any(String), expect.any(String)]);
});

it('lists a player on the leaderboard only while they want it', async () => {
  const page = await signIn(`/play/${await casino.createRoom({ slots: createLosingSlotsRules() })}/slots`, {
    name: 'Hedy',
  });
  await clickButton(page, 'Spin');
  await expectText(page, 'You lose 10');
  await clickLink(page, 'Leaderboard');
  await expectText(page, 'Nobody is listed yet');
  await clickButton(page, 'List me');
  await page.getByRole('row', { name: '1 Hedy −10' }).waitFor();
  await clickButton(page, 'Take me off');
  await expectText(page, 'Nobody is listed yet');
});

it('sets a loss limit and a break, which a game then explains', async () => {
  const page = await signIn('/limits');
  await page.getByLabel('The most to lose').fill('5');
  await clickButton(page, 'Set the limit');
  await expectText(page, 'Your limit is 5 a day, with 5 left');
  await clickButton(page, 'Remove it');
  await expectText(page, 'It ends on');
  await page.goto('/play/express/coin');
  await clickButton(page, 'Heads');
  expect(await page.getByRole('alert').textContent()).toMatch(/limit/i);
  await clickLink(page, 'Limits');
  await clickButton(page, 'Start the break');
  await expectText(page, 'You are on a break until');
});

it('walks over to a game that is bound to a location', async () => {
  const room = await casino.createRoom({ slots: createLosingSlotsRules() }, { locations: { slots: ['arcade'] } });
  const page = await signIn(`/play/${room}/slots`);
  await clickButton(page, 'Spin');
  await expectText(page, 'You lose 10');
  expect(await requestAsPlayer(page, `{ me { location(room: "${room}") } }`)).toEqual({ location: 'arcade' });
});
