import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { verifyReceipt } from '#core/verifier';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import { runConcurrently } from '../support/wait.js';

const casino = useSharedCasino();

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const TWO_SECOND_WINDOW = { ...SHORT_WINDOWS, bettingWindowMs: 2_000 };

it('plays a round through its phases, opens the next, and goes idle when nobody bets', async () => {
  const room = await casino.createRoom({ roulette: { pace: TWO_SECOND_WINDOW } });
  const player = await casino.createGuest();
  const idle = await casino.visitor.getRouletteTable(room);
  expect(idle).toMatchObject({ phase: 'IDLE', round: null, deadline: null });
  const table = await casino.visitor.subscribeToRouletteEvents(room);
  const own = await player.subscribeToPlayerEvents();

  const bets = ['red', 'black', 'number 0'].map((selection) => ({ selection, stake: 10 }));
  await player.rouletteBets({ room, bets, expectedCommitment: idle.nextCommitment });
  await table.first(({ phase }) => phase === 'IDLE');

  expect(table.events.map(({ phase }) => phase)).toEqual([
    'BETTING',
    'DRAWING',
    'RESULT',
    'RENEWAL',
    'BETTING',
    'IDLE',
  ]);
  const [opening, drawing, result, renewal, reopening, closing] = table.events;
  expect(opening.round).toMatchObject({
    commitment: idle.nextCommitment,
    serverSeed: null,
    closesAt: opening.deadline,
  });
  expect(drawing.round).toMatchObject({ outcome: null, serverSeed: null });
  expect(sha256(result.round.serverSeed)).toBe(idle.nextCommitment);
  expect(renewal.at >= result.deadline && reopening.at >= renewal.deadline).toBe(true);
  expect(reopening.round.commitment).toBe(opening.nextCommitment);
  expect(closing.round).toMatchObject({ status: 'EMPTY', outcome: null, renewsAt: null });

  const paidBack = result.round.outcome.pocket === 0 ? 360 : 20;
  expect(own.events.at(-1)).toMatchObject({
    totals: { wagered: 30, winningStakes: 10, paidBack, net: paidBack - 30 },
    wallet: { available: 970 + paidBack, reserved: 0 },
  });
  expect((await player.getRouletteTable(room)).recentRounds).toEqual([
    { id: result.round.id, status: 'SETTLED', outcome: result.round.outcome },
  ]);
});

it("mixes each player's first client seed in order, cancelled or not", async () => {
  const room = await casino.createRoom({ roulette: { pace: TWO_SECOND_WINDOW } });
  const [ada, ben] = await runConcurrently(2, () => casino.createGuest());
  await ada.roulette({ room, clientSeed: 'Zoë 🎲' });
  await ada.cancel({ room });
  await ben.roulette({ room, requestId: 'ben-1' });
  const bet = await ada.waitForSettlement(await ada.roulette({ room, clientSeed: 'too late to count' }));

  expect(bet.round.clientSeed).toBe(sha256(JSON.stringify(['Zoë 🎲', 'ben-1'])));
  const { verdict, receipt } = verifyReceipt(await ada.getReceipt(bet.id));
  expect(verdict).toBe('VERIFIED');
  expect(receipt.bets.map(({ status }) => status)).toEqual(['REFUNDED', bet.status]);
  expect(await ben.bet(bet.id)).toBeNull();
});

it('cancels the latest standing bet again and again, and then frees the seat', async () => {
  const room = await casino.createRoom({ roulette: { pace: { ...LONG_BETTING_WINDOW, maxPlayers: 1 } } });
  const [ada, ben] = await runConcurrently(2, () => casino.createGuest());
  const first = await ada.roulette({ room, stake: 5 });
  const second = await ada.roulette({ room, stake: 7, selection: ' Split 20, 17 ' });
  expect(second.selection).toBe('split 17 20');

  const cancelled = await ada.cancel({ room, requestId: 'undo' });
  expect(cancelled).toMatchObject({ id: second.id, status: 'REFUNDED', returned: 7 });
  expect(await ada.cancel({ room, requestId: 'undo' })).toEqual(cancelled);
  expect(await ben.roulette({ room })).toMatchObject({ code: 'TABLE_FULL' });

  expect(await ada.cancel({ room })).toMatchObject({ id: first.id });
  expect(await ada.cancel({ room })).toMatchObject({ code: 'NOTHING_TO_CANCEL' });
  expect(await ada.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  expect(await ben.roulette({ room })).toMatchObject({ status: 'OPEN' });
});

it('counts cancelled bets towards the limit on entries, and takes several bets whole or not at all', async () => {
  const room = await casino.createRoom({ roulette: { pace: { ...LONG_BETTING_WINDOW, maxEntries: 3 } } });
  const player = await casino.createGuest();
  const red = { selection: 'red', stake: 1 };
  await player.roulette({ room });
  await player.cancel({ room });

  expect(await player.rouletteBets({ room, bets: [red, red, red] })).toMatchObject({ code: 'TABLE_FULL' });
  expect(await player.rouletteBets({ room, bets: [red, { ...red, selection: 'blue' }] })).toMatchObject({
    code: 'INVALID_SELECTION',
  });
  expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  expect((await player.rouletteBets({ room, bets: [red, red] })).bets).toHaveLength(2);
});

it('seats 20 of 21 players who race through two API processes', async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const other = await casino.startApi();
  const players = await runConcurrently(21, async (index) =>
    casino.createClient((await casino.createGuest()).token, index % 2 ? other : casino.api),
  );
  const responses = await Promise.all(players.map((player) => player.roulette({ room })));
  await other.stop();

  expect(responses.map(({ status, code }) => status ?? code).sort()).toEqual([...Array(20).fill('OPEN'), 'TABLE_FULL']);
  expect(new Set(responses.flatMap(({ round }) => round?.id ?? [])).size).toBe(1);
});

it('takes a bet or cancellation that races the deadline wholly or not at all', async () => {
  const pace = { bettingWindowMs: 1_500, resultWindowMs: 60_000, renewalWindowMs: 100 };
  const room = await casino.createRoom({ roulette: { pace } });
  const players = await runConcurrently(10, () => casino.createGuest());
  const opening = await players[0].roulette({ room, stake: 1 });
  const closesAt = Date.parse(opening.round.closesAt);
  await sleep(closesAt - Date.now() - 400);

  const playerResults = await Promise.all(
    players.map(async (player, index) => {
      const standing = index === 0 ? [opening] : [];
      for (let turn = 0; ; turn++) {
        const cancels = turn % 3 === 2;
        const response = await (cancels ? player.cancel({ room }) : player.roulette({ room, stake: 1 }));
        if (response.code) return { standing, code: response.code };
        if (cancels) expect(response.id).toBe(standing.pop().id);
        else standing.push(response);
      }
    }),
  );

  await players[0].waitForSettlement(opening);
  for (const [index, { standing, code }] of playerResults.entries()) {
    expect(code).toBe('BETTING_CLOSED');
    const settled = await Promise.all(standing.map(({ id }) => players[index].bet(id)));
    expect(settled.filter(({ status }) => status !== 'WON' && status !== 'LOST')).toEqual([]);
    expect(settled.filter(({ placedAt }) => Date.parse(placedAt) >= closesAt)).toEqual([]);
    const net = settled.reduce((sum, { returned }) => sum + returned - 1, 0);
    expect(await players[index].getWallet()).toEqual({ available: 1_000 + net, reserved: 0 });
  }
});

it('reads the clock after the locks, so a bet that waited past the deadline is late', async () => {
  const room = await casino.createRoom({
    roulette: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 1_000, resultWindowMs: 60_000 } },
  });
  const player = await casino.createGuest();
  const { round } = await player.roulette({ room });
  const release = await casino.holdLock('SELECT FROM paced_tables WHERE room_id = $1 FOR UPDATE', room);
  const waiting = player.roulette({ room });
  await sleep(Date.parse(round.closesAt) - Date.now() + 50);
  await release();
  expect(await waiting).toMatchObject({ code: 'BETTING_CLOSED' });
});

it('refuses a bet that expected another commitment', async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const player = await casino.createGuest();
  const response = await player.roulette({ room, expectedCommitment: sha256('other') });
  expect(response).toMatchObject({ code: 'COMMITMENT_CHANGED' });
  expect(await player.getRouletteTable(room)).toMatchObject({ phase: 'IDLE' });
});

it("lists every room's table as of one moment, each with its own players and results", async () => {
  const paced = { roulette: { pace: LONG_BETTING_WINDOW } };
  const [busy, quiet, idle] = await runConcurrently(3, () => casino.createRoom(paced));
  const instant = await casino.createRoom({ roulette: { pace: null } });
  const switchedOff = await casino.createRoom({}, { id: await casino.createRoom(paced) });
  const [ada, ben, operator] = [
    await casino.createGuest(),
    await casino.createGuest('Ben'),
    await casino.createOperator(),
  ];
  const voidRound = async (room) => {
    const { id } = (await ada.roulette({ room })).round;
    await operator.request(`mutation { voidRound(id: "${id}", reason: "test") { __typename } }`);
    return { id };
  };
  const [older, newer, only] = [await voidRound(busy), await voidRound(busy), await voidRound(quiet)];
  await ben.roulette({ room: busy });
  const { round } = await ada.roulette({ room: busy });
  await ada.roulette({ room: quiet });

  const tables = await casino.visitor.request(`{ rouletteTables {
      room serverTime round { id } players { name } recentRounds { id } latest: recentRounds(first: 1) { id }
    } }`);
  const findTable = (room) => tables.find((table) => table.room === room);
  expect([busy, quiet, idle, instant, switchedOff].map(findTable)).toMatchObject([
    {
      round: { id: round.id },
      players: [{ name: 'Ben' }, { name: 'Ada' }],
      recentRounds: [newer, older],
      latest: [newer],
    },
    { players: [{ name: 'Ada' }], recentRounds: [only], latest: [only] },
    { round: null, players: [], recentRounds: [] },
    undefined,
    undefined,
  ]);
  expect(new Set(tables.map(({ serverTime }) => serverTime)).size).toBe(1);
});
