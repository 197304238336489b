import { expect, it } from '@jest/globals';
import { openTable, expireDeadline, TestSeat } from '../support/tables.js';
import { useOperatorFixture } from './operator.fixture.js';

const { casino, runCliJson, mutate, setMode, listTables, listOperatorActions, startHeadsUpHand, placeOpenRouletteBet } =
  useOperatorFixture();

it.concurrent.each([
  ['PAUSED', 'TABLE_PAUSED', 'PAUSED', 'SETTLED'],
  ['DRAINING', 'TABLE_CLOSED', 'CLOSED', 'SETTLED'],
  ['CLOSED', 'TABLE_CLOSED', 'CLOSED', 'VOIDED'],
])('takes no bet at a %s roulette table until it is opened', async (mode, code, finalMode, status) => {
  const { room, player, bet, spin, table } = await placeOpenRouletteBet();
  expect(table).toMatchObject({ game: 'roulette', mode: 'OPEN', playerCount: 1, openRoundId: bet.round.id });
  expect(await setMode(table, mode)).toMatchObject({ mode });
  expect(await player.roulette({ room })).toMatchObject({ code });

  const { round, returned } = mode === 'CLOSED' ? await player.bet(bet.id) : await spin();
  expect(round.status).toBe(status);
  expect(await player.getWallet()).toEqual({ available: 990 + returned, reserved: 0 });
  expect(await player.request(`{ rouletteTable(room: "${room}") { mode } }`)).toEqual({ mode: finalMode });
  expect(await mutate(`wakeRouletteTable(room: "${room}", reason: "x")`, 'RoundReport', 'id')).toMatchObject({
    code,
  });
  await setMode(table, 'OPEN');
  expect(await player.roulette({ room })).toMatchObject({ status: 'OPEN' });
});

it.concurrent("pauses hold'em between hands with its seats kept, and drains it after a hand", async () => {
  const { room, ada, ben } = await startHeadsUpHand();
  expect(await runCliJson('tables', 'pause', ada.id, '--reason', 'A dispute')).toMatchObject({
    mode: 'PAUSED',
    playerCount: 2,
  });
  const newcomer = new TestSeat(await casino.createGuest(), 'Holdem', ada.id);
  expect(await newcomer.join({ buyIn: 100 })).toMatchObject({ code: 'TABLE_PAUSED' });
  expect(await ada.play('FOLD')).toMatchObject({ mode: 'PAUSED', round: { status: 'SETTLED' }, deadline: null });

  await setMode(ada, 'OPEN', 'settled');
  await expireDeadline(casino, ben);
  await ben.waitForView(({ round }) => round.status === 'OPEN');
  expect(await setMode(ada, 'DRAINING', 'late')).toMatchObject({ mode: 'DRAINING', playerCount: 2 });
  expect(await ben.play('FOLD')).toMatchObject({ mode: 'CLOSED', seats: [], round: { status: 'SETTLED' } });
  for (const { player } of [ada, ben]) expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  expect(await listTables(room)).toEqual([]);
  expect(await setMode(ada, 'OPEN')).toMatchObject({ code: 'TABLE_CLOSED' });
  expect(await listOperatorActions(ada.id)).toEqual([
    { operator: 'cli:olaf', action: 'pause table', reason: 'A dispute' },
    { operator: 'olga', action: 'open table', reason: 'settled' },
    { operator: 'olga', action: 'drain table', reason: 'late' },
  ]);
});

it.concurrent('lets a dealt hand double at a paused table, and takes no new bet', async () => {
  const room = await casino.createRoom({ blackjack: {} });
  const seat = await openTable(casino, 'Blackjack', { room });
  await seat.dealUntil('DOUBLE');
  expect(await setMode(seat, 'PAUSED', ' ')).toMatchObject({ code: 'INVALID_INPUT' });
  expect(await setMode({ id: 'nothing' }, 'PAUSED')).toMatchObject({ code: 'NOT_FOUND' });
  await setMode(seat, 'PAUSED');
  expect(await seat.play('DOUBLE')).toMatchObject({ round: { status: 'SETTLED' }, offers: [] });
  expect(await seat.bet()).toMatchObject({ code: 'TABLE_PAUSED' });
  expect((await casino.runCli(['tables', '--room', room])).stdout).toMatch(
    /blackjack +room-\w+ +private +PAUSED +1 +-/,
  );
  expect(await setMode(seat, 'DRAINING')).toMatchObject({ mode: 'CLOSED', playerCount: 0 });
});
