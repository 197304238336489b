import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { videoPoker } from '#core/games';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import {
  adjustPlayerBalance,
  buyShopItem,
  DAY_MS,
  enterRoom,
  listLedger,
  advancePlayerClock,
  createLosingSlotsRules,
} from '../support/community.js';
import { expireDeadline, TestSeat } from '../support/tables.js';
import { runConcurrently } from '../support/wait.js';

const casino = useSharedCasino();

async function createFundedMember(chips) {
  const player = await casino.createMember();
  await adjustPlayerBalance(await casino.createOperator(), player, chips);
  return player;
}

async function subscribeToWallet(player) {
  const { cursor } = await player.request('{ me { cursor } }');
  const query = 'subscription ($after: String) { playerEvents(after: $after) { kind chips wallet { available } } }';
  return player.listen(query, { after: cursor });
}

describe('entering a room', () => {
  it('grants 20 chips, says when the next are due, and notifies the player', async () => {
    const player = await casino.createMember();
    const subscription = await subscribeToWallet(player);
    const before = await player.client.request('{ me { nextGrantAt wallet { available } } }');
    expect(before.me.wallet.available).toBe(0);
    expect(before.me.nextGrantAt <= (await player.request('{ serverTime }'))).toBe(true);

    const entry = await enterRoom(player, { requestId: 'first' });
    expect(entry).toMatchObject({ granted: 20, wallet: { available: 20 } });
    const [{ at }] = (await player.request('{ ledger { items { at } } }')).items;
    expect(Date.parse(entry.nextGrantAt) - Date.parse(at)).toBe(DAY_MS);
    expect(await player.request('{ me { nextGrantAt } }')).toEqual({ nextGrantAt: entry.nextGrantAt });
    expect(await subscription.first(Boolean)).toEqual({ kind: 'ENTRY_GRANT', chips: 20, wallet: { available: 20 } });

    await advancePlayerClock(casino, player, 25);
    expect(await enterRoom(player, { requestId: 'first' })).toMatchObject({ granted: 20, wallet: { available: 20 } });
    expect(await enterRoom(player, { requestId: 'first', room: 'express' })).toMatchObject({
      code: 'REQUEST_ID_REUSED',
    });
  });

  it('grants once in a race across rooms and API processes', async () => {
    const player = await casino.createMember();
    const api = await casino.startApi();
    const callers = [player, casino.createClient(player.token, api)];
    const entries = await runConcurrently(24, (index) =>
      enterRoom(callers[index % 2], { room: index % 3 ? 'main' : 'express' }),
    );
    expect(entries.map(({ granted }) => granted).sort()).toEqual([...Array(23).fill(0), 20]);
    expect(await player.getWallet()).toEqual({ available: 20, reserved: 0 });
    await api.kill();
  });

  it("waits out the room's cool-down from the last grant anywhere, and saves nothing up", async () => {
    const player = await casino.createMember();
    const weekly = await casino.createRoom({}, { entryGrant: { chips: 5, cooldownMs: 7 * DAY_MS } });
    const roomWithoutGrant = await casino.createRoom({}, { entryGrant: null });
    expect(await enterRoom(player, { room: roomWithoutGrant })).toMatchObject({ granted: 0, nextGrantAt: null });
    expect(await enterRoom(player, { room: weekly })).toMatchObject({ granted: 5 });
    await advancePlayerClock(casino, player, 23);
    expect(await enterRoom(player)).toMatchObject({ granted: 0 });
    await advancePlayerClock(casino, player, 1);
    expect(await enterRoom(player, { room: weekly })).toMatchObject({ granted: 0 });
    expect(await enterRoom(player)).toMatchObject({ granted: 20 });

    await advancePlayerClock(casino, player, 30 * 24);
    expect(await player.getWallet()).toMatchObject({ available: 25 });
    await runConcurrently(2, () => enterRoom(player));
    expect(await player.getWallet()).toMatchObject({ available: 45 });
    expect(await enterRoom(player, { room: 'nowhere' })).toMatchObject({ code: 'UNKNOWN_ROOM' });
  });
});

describe('Mister Green', () => {
  it.each([
    ['an instant', null],
    ['a paced', SHORT_WINDOWS],
  ])('gives 20 chips when %s round takes the last one', async (_, pace) => {
    const room = await casino.createRoom({ slots: createLosingSlotsRules(pace) });
    const player = await createFundedMember(10);
    const subscription = await subscribeToWallet(player);
    await player.spin({ room });
    await subscription.first(({ kind }) => kind === 'MISTER_GREEN_GIFT');
    expect(subscription.events.slice(-2)).toEqual([
      { kind: 'BETS_SETTLED', chips: null, wallet: { available: 0 } },
      { kind: 'MISTER_GREEN_GIFT', chips: 20, wallet: { available: 20 } },
    ]);
    expect((await listLedger(player))[0]).toMatchObject({
      kind: 'GRANT',
      counterparty: 'grants',
      note: 'From Mister Green',
    });
  });

  it('comes when the last chip goes in a hand that timed out', async () => {
    const { returns } = videoPoker.rulesSchema.parse({});
    const zeroReturns = Object.fromEntries(Object.keys(returns).map((hand) => [hand, 0]));
    const seat = new TestSeat(await createFundedMember(10), 'VideoPoker');
    await seat.open({ room: await casino.createRoom({ video_poker: { returns: zeroReturns } }) });
    expect(await seat.bet()).toMatchObject({ wallet: { available: 0, reserved: 10 } });
    await expireDeadline(casino, seat);
    expect(await seat.player.getWallet()).toEqual({ available: 20, reserved: 0 });
  });

  it('comes once a day across rooms, however fast the bets', async () => {
    const rooms = await runConcurrently(2, () => casino.createRoom({ slots: createLosingSlotsRules() }));
    const player = await createFundedMember(10);
    const spins = await runConcurrently(12, (index) => player.spin({ room: rooms[index % 2] }));
    expect(spins.filter(({ id }) => id)).toHaveLength(3);
    expect(await enterRoom(player)).toMatchObject({ wallet: { available: 20 } });

    await advancePlayerClock(casino, player, 24);
    await player.spin({ room: rooms[0], stake: 20 });
    expect(await player.getWallet()).toEqual({ available: 20, reserved: 0 });
  });

  it('stays away while chips are reserved, after a purchase, and where he is off', async () => {
    const room = await casino.createRoom({
      slots: createLosingSlotsRules(),
      roulette: { pace: LONG_BETTING_WINDOW },
    });
    const off = await casino.createRoom({ slots: createLosingSlotsRules() }, { misterGreen: null });
    const [waiting, shopper, unlucky] = await Promise.all([20, 20, 10].map(createFundedMember));
    await waiting.roulette({ room });
    await waiting.spin({ room });
    await buyShopItem(shopper, 'cap');
    await unlucky.spin({ room: off });
    expect(await waiting.getWallet()).toEqual({ available: 0, reserved: 10 });
    expect(await shopper.getWallet()).toEqual({ available: 0, reserved: 0 });
    expect(await unlucky.getWallet()).toEqual({ available: 0, reserved: 0 });
  });

  it('does not come between the losing and the winning bets of one round', async () => {
    const player = await createFundedMember(37);
    const bets = Array.from({ length: 37 }, (_, pocket) => ({ selection: `number ${pocket}`, stake: 1 }));
    await player.rouletteBets({ room: 'express', bets });
    expect(await player.getWallet()).toEqual({ available: 36, reserved: 0 });
  });
});

it('gives nothing away where the casino has turned free chips off', async () => {
  const api = await casino.startApi({ CROUPIER_FREE_CHIPS: 'false' });
  const room = await casino.createRoom({ slots: createLosingSlotsRules() });
  const player = casino.createClient((await createFundedMember(10)).token, api);
  expect(await enterRoom(player)).toMatchObject({ granted: 0, nextGrantAt: null });
  await player.spin({ room });
  expect(await player.getWallet()).toEqual({ available: 0, reserved: 0 });
  expect(await player.request('{ room { entryGrant { chips } misterGreen { chips } } }')).toEqual({
    entryGrant: null,
    misterGreen: null,
  });
  await api.kill();
});

describe('an adjustment', () => {
  it('happens once, with its reason in the ledger and on the record', async () => {
    const [operator, player] = [await casino.createOperator(), await casino.createMember()];
    await enterRoom(player, { requestId: 'same' });
    const subscription = await subscribeToWallet(player);
    const [first, ...repeats] = await runConcurrently(6, () =>
      adjustPlayerBalance(operator, player, 50, { requestId: 'same' }),
    );
    expect(repeats).toEqual(Array(5).fill(first));
    expect(await adjustPlayerBalance(operator, player, 51, { requestId: 'same' })).toMatchObject({
      code: 'REQUEST_ID_REUSED',
    });

    expect(await subscription.first(Boolean)).toEqual({
      kind: 'BALANCE_ADJUSTED',
      chips: 50,
      wallet: { available: 70 },
    });
    expect(await listLedger(player)).toMatchObject([{ kind: 'ADJUSTMENT', note: 'A prize' }, { kind: 'GRANT' }]);
    expect(
      await casino.sql('SELECT operator, action, reason FROM operator_actions WHERE subject LIKE $1', `${player.id}%`),
    ).toEqual([{ operator: 'olga', action: 'adjust balance by 50', reason: 'A prize' }]);
  });

  it('never overdraws, touches a stake or nears the end of the range', async () => {
    const [operator, player] = [await casino.createOperator(), await createFundedMember(100)];
    await player.roulette({ room: await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } }) });
    const responses = await runConcurrently(5, () => adjustPlayerBalance(operator, player, -40));
    expect(responses.filter(({ code }) => code === 'INSUFFICIENT_CHIPS')).toHaveLength(3);
    for (const chips of [0, 1e12, Number.MAX_SAFE_INTEGER]) {
      expect(await adjustPlayerBalance(operator, player, chips)).toMatchObject({ code: 'INVALID_INPUT' });
    }
    expect(await adjustPlayerBalance(operator, player, 5, { reason: '' })).toMatchObject({ code: 'INVALID_INPUT' });
    for (const id of ['nobody', randomUUID()])
      expect(await adjustPlayerBalance(operator, { id }, 5)).toMatchObject({ code: 'NOT_FOUND' });
    await expect(adjustPlayerBalance(player, player, 5)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect(await player.getWallet()).toEqual({ available: 10, reserved: 10 });
  });
});
