import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { useCasino } from './support/casino.js';
import { enterRoom } from './support/community.js';
import { FakeDiscord } from './support/discord.js';
import { HOUR_MS, joinTable, openTable, expireDeadline, TestSeat } from './support/tables.js';
import { FakeUnbelievaBoat } from '../bench/fakes/unbelievaboat.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const casino = useCasino({ env: { CROUPIER_MAX_SEATS_PER_PLAYER: '3' } });
const [discord, unbelievaBoat] = [new FakeDiscord(), new FakeUnbelievaBoat()];
beforeAll(() => Promise.all([discord.start(), unbelievaBoat.start()]));
afterAll(() => Promise.all([discord.stop(), unbelievaBoat.stop()]));

const listLobbyTables = (game, room, visitor = casino.visitor) =>
  visitor.request(
    `query ($room: ID!) { ${game}Tables(room: $room) { id admits seatCount seats { player { name } } } }`,
    {
      room,
    },
  );

async function withApi(env, work) {
  const api = await casino.startApi(env);
  await work((player) => Object.assign(casino.createClient(player.token, api), { id: player.id }));
  await api.kill();
}

it("runs the manual's hand of blackjack", async () => {
  const blocks = readFileSync('docs/tables.md', 'utf8').matchAll(/```graphql\n(.*?)```/gs);
  const [open, bet, stand] = [...blocks].map(([, document]) => document);
  for (;;) {
    const player = await casino.createGuest();
    const { id: table } = await player.request(open);
    const { revision, offers } = await player.request(bet, { table });
    if (!offers.some(({ move }) => move === 'STAND')) continue;
    const { myBets, wallet } = await player.request(stand, { table, revision });
    expect(wallet.available).toBe(990 + myBets[0].returned);
    return;
  }
});

it('always offers one shared table, and lists the others until they empty', async () => {
  const room = await casino.createRoom({ blackjack: { seats: 2 } });
  const [[standing], ...rest] = await runConcurrently(5, () => listLobbyTables('blackjack', room));
  expect(rest).toEqual(rest.map(() => [standing]));
  expect(await listLobbyTables('craps', room)).toEqual([]);

  const players = await runConcurrently(
    4,
    async () => new TestSeat(await casino.createGuest(), 'Blackjack', standing.id),
  );
  const answers = await Promise.all(players.map((seat) => seat.join()));
  expect(answers.map(({ code, mySeat }) => code ?? mySeat).sort()).toEqual([0, 1, 'TABLE_FULL', 'TABLE_FULL']);
  const extra = await openTable(casino, 'Blackjack', { room, isPrivate: false });
  await openTable(casino, 'Blackjack', { room });
  expect((await listLobbyTables('blackjack', room)).map(({ id }) => id)).toEqual([standing.id, extra.id]);

  await Promise.all([extra, ...players].map((seat) => seat.leave()));
  expect(await listLobbyTables('blackjack', room)).toEqual([standing]);
  await casino.runCli(['tables', 'close', standing.id, '--reason', 'A new felt']);
  expect(await listLobbyTables('blackjack', room)).toEqual([
    { ...standing, id: expect.not.stringMatching(standing.id) },
  ]);
});

it('reassigns a seat when one player leaves as another arrives', async () => {
  const room = await casino.createRoom({ craps: { seats: 1 } });
  const [{ id }] = await listLobbyTables('craps', room);
  const seats = await runConcurrently(4, async () => new TestSeat(await casino.createGuest(), 'Craps', id));
  const answers = await runConcurrently(40, (index) =>
    index % 8 < 4 ? seats[index % 4].join() : seats[index % 4].leave(),
  );
  expect(answers.filter((answer) => answer.seats?.length > 1)).toEqual([]);
  const count = (change) => answers.filter((answer) => answer.change === change).length;
  expect(count('JOINED') - count('LEFT')).toBe((await seats[0].refresh()).seats.length);
});

it('shows a private table to nobody else, and no table under another game or a malformed id', async () => {
  const { id, player } = await openTable(casino, 'Blackjack', {});
  const stranger = await casino.createGuest();
  const outsiders = [
    new TestSeat(stranger, 'Blackjack', id),
    new TestSeat(player, 'Craps', id),
    new TestSeat(player, 'Blackjack', "1' OR true"),
  ];
  for (const seat of outsiders) {
    expect(await seat.refresh()).toBeNull();
    for (const answer of [seat.join(), seat.leave(), seat.bet(seat.game === 'Craps' && { selection: 'pass' })]) {
      expect(await answer).toMatchObject({ code: 'NOT_FOUND' });
    }
    const subscription = await seat.listen(`${seat.id}.0`);
    await waitUntil(() => subscription.errors.length > 0);
    expect(subscription.events).toEqual([]);
  }
});

it('limits the tables of one player, and gives each of their hands its own nonce', async () => {
  const player = await casino.createGuest();
  const seats = Array.from({ length: 5 }, () => new TestSeat(player, 'VideoPoker'));
  const answers = await Promise.all(seats.map((seat) => seat.open({})));
  expect(answers.filter(({ code }) => code === 'TOO_MANY_TABLES')).toHaveLength(2);
  await Promise.all(seats.filter(({ id }) => id).map((seat) => seat.bet()));
  const { items } = await player.request('{ bets { items { round { nonce } } } }');
  expect(items.map(({ round }) => round.nonce).sort()).toEqual([0, 1, 2]);
});

it('opens one table for a request that is sent twice', async () => {
  const seat = new TestSeat(await casino.createGuest(), 'Holdem');
  const [first, second] = await runConcurrently(2, () => seat.open({ buyIn: 50, requestId: 'sit' }));
  expect(second).toEqual(first);
  expect(await seat.player.getWallet()).toEqual({ available: 950, reserved: 50 });
  expect(await seat.open({ buyIn: 50, room: 'nowhere' })).toMatchObject({ code: 'UNKNOWN_ROOM' });
  expect(await seat.open({ buyIn: 50, room: 'express' })).toMatchObject({ code: 'GAME_UNAVAILABLE' });
});

it('finishes a round under the rules that it opened with, and opens none once the game is off', async () => {
  const room = await casino.createRoom({ video_poker: {} });
  const seat = await openTable(casino, 'VideoPoker', { room });
  await seat.bet({ stake: 100 });
  await casino.createRoom({ video_poker: { maxStake: 5 } }, { id: room });
  expect((await seat.refresh()).rulesVersion).toBe(1);
  expect(await expireDeadline(casino, seat)).toMatchObject({ rulesVersion: 2, offer: { bet: { maxStake: 5 } } });
  await casino.createRoom({}, { id: room });
  expect((await seat.refresh()).offer.bet).toBeNull();
  expect(await seat.bet({ stake: 5 })).toMatchObject({ code: 'GAME_UNAVAILABLE' });
  expect((await seat.leave()).isClosed).toBe(true);
});

it('does not let a locked wallet block another table', async () => {
  const [held, free] = await runConcurrently(2, () => openTable(casino, 'VideoPoker', {}));
  const release = await casino.lockWallet(held.player);
  const waiting = held.bet();
  expect(await free.bet()).toHaveProperty('id');
  await release();
  expect(await waiting).toHaveProperty('id');
});

it('frees an idle seat with its stack, and closes the table', () =>
  withApi({ CROUPIER_IDLE_SEAT_MS: '300' }, async (through) => {
    const player = await casino.createGuest();
    const { id } = await new TestSeat(through(player), 'Holdem').open({ buyIn: 40 });
    await new TestSeat(player, 'Holdem', id).waitForView(({ isClosed }) => isClosed);
    expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  }));

it("keeps guests from other players' hold'em tables while the cashier is on", async () => {
  const room = await casino.createRoom({ holdem: { dealWindowMs: HOUR_MS, minBuyIn: 2 } });
  const members = await runConcurrently(2, () => casino.createMember());
  for (const member of members) await enterRoom(member, { room });
  const guest = await openTable(casino, 'Holdem', { room, buyIn: 40 });
  const host = new TestSeat(members[0], 'Holdem', guest.id);
  expect(await host.join({ buyIn: 10 })).toHaveProperty('id');
  const guestsOnly = await openTable(casino, 'Holdem', { room, buyIn: 40 });
  await joinTable(casino, guestsOnly, { buyIn: 40 });

  const env = { ...discord.settings('https://casino.example'), ...unbelievaBoat.settings };
  await withApi(env, async (through) => {
    const member = through(members[1]);
    expect(await new TestSeat(member, 'Holdem', guestsOnly.id).join({ buyIn: 10 })).toMatchObject({
      code: 'NOT_ALLOWED',
    });
    expect((await listLobbyTables('holdem', room, member)).find(({ id }) => id === guestsOnly.id).admits).toBe(
      'GUESTS',
    );
  });
  await casino.worker.kill();
  await casino.startWorker(env);
  expect(await expireDeadline(casino, host)).toMatchObject({ round: null, seats: [{ number: 1 }] });
  expect(await guest.player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
});
