import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { useCasino } from './support/casino.js';
import { fetchAllRunHistories } from './support/histories.js';
import { expectToVerify, HOUR_MS, joinTable, openTable, expireDeadline, TestSeat } from './support/tables.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const JOINS_PER_MINUTE = 4;
const casino = useCasino({ env: { CROUPIER_TABLE_JOINS_PER_MINUTE: String(JOINS_PER_MINUTE) } });

const createRoom = () =>
  casino.createRoom({
    blackjack: { bettingWindowMs: HOUR_MS / 60, turnTimeoutMs: HOUR_MS },
    craps: { bettingWindowMs: HOUR_MS },
    holdem: { dealWindowMs: HOUR_MS / 60, turnTimeoutMs: HOUR_MS },
    video_poker: {},
  });

async function openSharedTable(game, playerCount, seatInput = {}) {
  const room = await createRoom();
  const first = await openTable(casino, game, { room, ...seatInput, ...(game !== 'Holdem' && { isPrivate: false }) });
  const seats = [first];
  while (seats.length < playerCount) seats.push(await joinTable(casino, first, seatInput));
  return { room, seats };
}

async function dealHoldem(playerCount) {
  const { seats } = await openSharedTable('Holdem', playerCount, { buyIn: 100 });
  await expireDeadline(casino, seats[0]);
  return seats;
}

async function findSeatToAct(seats) {
  await Promise.all(seats.map((seat) => seat.refresh()));
  return seats.find(({ view }) => view.mySeat === view.seatToAct);
}

const waitForBlockedQuery = () =>
  waitUntil(async () => {
    const query = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    return (await casino.sql(query)).length > 0;
  }, 10_000);

describe('load on Temporal', () => {
  it('limits the tables that a player opens or joins, across games and API processes', async () => {
    const { seats } = await openSharedTable('Craps', 1);
    const secondApi = await casino.startApi();
    const player = await casino.createGuest();
    const clients = [player, casino.createClient(player.token, secondApi)];
    const kept = new TestSeat(player, 'VideoPoker');
    const opened = await kept.open({ requestId: 'first' });
    for (let index = 1; index < JOINS_PER_MINUTE; index++) {
      const seat = new TestSeat(clients[index % 2], 'Blackjack');
      await seat.open({});
      expect(await seat.leave()).toMatchObject({ isClosed: true });
    }

    const refusal = { code: 'BUSY', retryAt: expect.any(String) };
    expect(await new TestSeat(clients[0], 'Holdem').open({ buyIn: 40 })).toMatchObject(refusal);
    expect(await new TestSeat(clients[1], 'Craps', seats[0].id).join()).toMatchObject(refusal);
    expect(await kept.open({ requestId: 'first' })).toEqual(opened);
    expect(await kept.leave()).toMatchObject({ isClosed: true });

    const refill = `UPDATE wallets SET join_quota_resets_at = join_quota_resets_at - interval '15 s' WHERE player_id = $1`;
    await casino.sql(refill, player.id);
    expect(await new TestSeat(player, 'Craps', seats[0].id).join()).toHaveProperty('id');
    expect(await new TestSeat(player, 'Blackjack').open({})).toMatchObject(refusal);
    await secondApi.kill();
  });

  it.each([
    ['Holdem', { buyIn: 40 }, (seat) => seat.sitOut(false), (seat) => seat.sitOut(true)],
    ['Craps', {}, (seat) => seat.bet({ selection: 'pass' }), (seat) => seat.takeDown(0)],
  ])('%s: repeating a command and its inverse sends no further signals', async (game, seatInput, apply, revert) => {
    const room = await casino.createRoom({ holdem: { dealWindowMs: 60_000 }, craps: { bettingWindowMs: 60_000 } });
    const seat = await openTable(casino, game, { room, ...seatInput, ...(game === 'Craps' && { isPrivate: false }) });
    await joinTable(casino, seat, seatInput);
    for (let index = 0; index < 15; index++) {
      expect(await apply(seat)).toHaveProperty('id');
      expect(await revert(seat)).toHaveProperty('id');
      // Lets the workflow run an activity while the table has no deadline.
      await sleep(30);
    }
    const histories = JSON.stringify(await fetchAllRunHistories(casino, `${game.toLowerCase()}/${room}/${seat.id}`));
    expect(histories.match(/"signalName":"wake"/g).length).toBeLessThanOrEqual(2);
  });
});

describe('wallet locks', () => {
  it("takes a hold'em move while the opponents' wallets are locked, and shows each their balance", async () => {
    const seats = await dealHoldem(3);
    const mover = await findSeatToAct(seats);
    const opponents = seats.filter((seat) => seat !== mover);
    const subscription = await opponents[0].listen();
    const releases = await Promise.all(opponents.map(({ player }) => casino.lockWallet(player)));
    const response = await mover.play('CALL');
    await Promise.all(releases.map((release) => release()));
    expect(response).toMatchObject({ change: 'MOVE' });
    const { events, errors } = subscription;
    await waitUntil(() => events.length + errors.length > 0);
    expect({ events, errors }).toMatchObject({ events: [{ wallet: { available: 900, reserved: 100 } }], errors: [] });
  });

  it('queues for the wallets that a settlement changes, and for no others', async () => {
    const seats = await dealHoldem(3);
    const button = await findSeatToAct(seats);
    await button.play('FOLD');
    const smallBlind = await findSeatToAct(seats);
    const bigBlind = seats.find((seat) => seat !== button && seat !== smallBlind);
    const releaseButton = await casino.lockWallet(button.player);
    const releaseBigBlind = await casino.lockWallet(bigBlind.player);
    const response = smallBlind.play('FOLD');
    await waitForBlockedQuery().finally(releaseBigBlind);
    expect(await response.finally(releaseButton)).toMatchObject({ round: { status: 'SETTLED' } });
    expect(await bigBlind.player.getWallet()).toEqual({ available: 900, reserved: 101 });
  });

  it("takes a blackjack bet beside a locked wallet, and queues a turn for every bettor's wallet", async () => {
    const { seats } = await openSharedTable('Blackjack', 2);
    let mover;
    while (!mover) {
      await seats[0].bet();
      const release = await casino.lockWallet(seats[0].player);
      expect(await seats[1].bet().finally(release)).toMatchObject({ change: 'MOVE' });
      await expireDeadline(casino, seats[0]);
      mover = await findSeatToAct(seats);
    }
    const release = await casino.lockWallet(seats.find((seat) => seat !== mover).player);
    const response = mover.play(mover.offers('DECLINE') ? 'DECLINE' : 'HIT');
    await waitForBlockedQuery().finally(release);
    expect(await response).toMatchObject({ change: 'MOVE' });
  });
});

describe('suspension', () => {
  const suspendByApi = async ({ id }) =>
    (await casino.createOperator(`operator-${id.slice(-8)}`)).request(
      'mutation ($id: ID!) { suspendPlayer(player: $id, reason: "test") { ... on Account { suspended } } }',
      { id },
    );
  const suspendByCli = ({ id }) => casino.runCli(['players', 'suspend', id, '--reason', 'test']);
  const listSeats = ({ id }) => casino.sql('SELECT id FROM seats WHERE player_id = $1 AND left_at IS NULL', id);

  it.each([
    ['API', suspendByApi],
    ['CLI', suspendByCli],
  ])('through the %s frees the seats of every game', async (_name, suspend) => {
    const seats = await dealHoldem(2);
    const { player } = seats[0];
    const room = await createRoom();
    for (const game of ['Blackjack', 'Craps', 'VideoPoker']) {
      const seat = new TestSeat(player, game);
      await seat.open({ room });
      expect(await seat.bet(game === 'Craps' && { selection: 'pass' })).toHaveProperty('id');
    }
    await suspend(player);
    expect(await listSeats(player)).toEqual([]);
    expect(await casino.sql('SELECT reserved FROM wallets WHERE player_id = $1', player.id)).toEqual([
      { reserved: '0' },
    ]);
    expect(await seats[1].refresh()).toMatchObject({ round: { status: 'SETTLED' }, deadline: null });
  });

  it('deals no hand to a suspended player who still has a seat', async () => {
    const { seats } = await openSharedTable('Holdem', 3, { buyIn: 100 });
    const [observer, suspended] = seats;
    await casino.sql('UPDATE players SET suspended = true WHERE id = $1', suspended.player.id);
    const { play } = await expireDeadline(casino, observer);
    expect(play.players.map(({ seat }) => seat).sort()).toEqual([0, 2]);
    expect(await casino.sql('SELECT available FROM wallets WHERE player_id = $1', suspended.player.id)).toEqual([
      { available: '1000' },
    ]);
  });
});

describe('a long craps round', () => {
  let seat, firstCursor, responses;

  beforeAll(async () => {
    [seat] = (await openSharedTable('Craps', 1)).seats;
    firstCursor = seat.view.cursor;
    responses = [await seat.bet({ selection: 'pass' })];
    for (let position = 1; position <= 102; position++) {
      responses.push(await seat.bet({ selection: 'dont_pass' }), await seat.takeDown(position));
    }
  });

  it('is resumed with the views that its commands returned', async () => {
    const { events, errors, stop } = await seat.listen(firstCursor);
    await waitUntil(() => events.length === responses.length || errors.length > 0);
    stop();
    expect(events).toEqual(responses);
  });

  it("does not share a transaction queue with other tables' commands", async () => {
    const bystander = await openTable(casino, 'VideoPoker', {});
    // The lock on the round's row stalls the next bet's transaction as it writes.
    const release = await casino.holdLock('SELECT FROM rounds WHERE id = $1 FOR UPDATE', seat.view.round.id);
    const stalledResponse = seat.bet({ selection: 'dont_pass' });
    const response = await waitForBlockedQuery()
      .then(() => bystander.bet())
      .finally(release);
    expect(response).toMatchObject({ change: 'MOVE' });
    expect(await stalledResponse).toMatchObject({ change: 'MOVE' });
  });
});

it('prunes a table with no round a day after it closed, with retention off', async () => {
  const [unused, recent] = await runConcurrently(2, () => openTable(casino, 'Holdem', { buyIn: 40 }));
  const played = await openTable(casino, 'VideoPoker', {});
  const { myBets } = await played.bet();
  const seats = [unused, recent, played];
  const tableIds = seats.map(({ id }) => id);
  for (const seat of seats) await seat.leave({ requestId: 'leave' });
  await waitUntil(
    async () => (await casino.sql('SELECT FROM scheduled_tasks WHERE subject_id = ANY($1)', tableIds)).length === 0,
  );
  // More events than one batch deletes.
  await casino.sql(`INSERT INTO events SELECT $1, n, now(), '{}' FROM generate_series(3, 2100) AS n`, unused.id);
  const [{ next_seed_id: seedId }] = await casino.sql('SELECT next_seed_id FROM game_tables WHERE id = $1', unused.id);
  await casino.sql(`UPDATE game_tables SET closed_at = closed_at - interval '25 h' WHERE id = ANY($1)`, [
    unused.id,
    played.id,
  ]);

  await waitUntil(async () => (await unused.refresh()) === null);
  expect(await casino.sql('SELECT FROM events WHERE stream = $1', unused.id)).toEqual([]);
  expect(await casino.sql('SELECT FROM seeds WHERE id = $1', seedId)).toEqual([]);
  expect(await unused.leave({ requestId: 'leave' })).toMatchObject({ code: 'TABLE_CLOSED' });
  expect(await unused.player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  for (const seat of [recent, played]) expect(await seat.refresh()).toMatchObject({ isClosed: true });
  await played.player.rotate();
  expectToVerify(await played.player.getReceipt(myBets[0].id));
});
