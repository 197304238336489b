import { describe, expect, it } from '@jest/globals';
import { MAX_CHIPS } from '#core/common';
import { createBearerHeader, postGraphql, joinRepeated } from './support/requests.js';
import { LONG_BETTING_WINDOW, useCasino } from './support/casino.js';
import { createLosingSlotsRules } from './support/community.js';
import { openSocket } from './support/socket.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const casino = useCasino({ worker: false, env: { CROUPIER_GUEST_CHIPS: '100000' } });

const setListed = (player, shown) => player.request(`mutation { showOnLeaderboard(shown: ${shown}) { id } }`);

const listBlockedQueries = () =>
  casino.sql(`SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`);

describe('reads that scan', () => {
  it('takes a bet while 64 leaderboard reads are blocked, and runs those on one connection', async () => {
    const player = await casino.createGuest();
    const unlock = await casino.holdLock('LOCK TABLE leaderboard_members');
    const reads = runConcurrently(64, (index) =>
      postGraphql(casino.api, `{ leaderboard(first: ${index + 1}) { rank } }`),
    );
    try {
      await waitUntil(async () => (await listBlockedQueries()).length > 0);
      expect(await player.flip()).toMatchObject({ stake: 10 });
      expect(await listBlockedQueries()).toHaveLength(1);
    } finally {
      await unlock();
    }
    expect((await reads).flatMap(({ errors = [] }) => errors)).toEqual([]);
  });

  it('takes a bet while 24 searches of operator actions are blocked', async () => {
    const [player, operator] = await Promise.all([casino.createGuest(), casino.createOperator()]);
    const unlock = await casino.holdLock('LOCK TABLE operator_actions');
    const reads = runConcurrently(24, () =>
      postGraphql(casino.api, '{ operatorActions(subject: "x") { next } }', createBearerHeader(operator)),
    );
    try {
      await waitUntil(async () => (await listBlockedQueries()).length > 1);
      expect(await player.flip()).toMatchObject({ stake: 10 });
      expect(await listBlockedQueries()).toHaveLength(2);
    } finally {
      await unlock();
      await reads;
    }
  });

  it("keeps opt-outs and the caller's rank current while the leading players are cached", async () => {
    // Member N has played N rounds.
    await casino.sql(`
      WITH members AS (
        SELECT ('00000000-0000-7000-8000-' || lpad(rounds::text, 12, '0'))::uuid AS id, rounds
        FROM generate_series(1, 500) AS rounds
      ), new_players AS (INSERT INTO players (id, name, kind) SELECT id, 'M' || rounds, 'GUEST' FROM members),
      new_members AS (INSERT INTO leaderboard_members SELECT id FROM members)
      INSERT INTO player_statistics SELECT id, rounds, 0, 0, rounds, 0, 0, 0, 'coin' FROM members`);
    const listNames = async (caller) =>
      (await caller.request('{ leaderboard(by: ROUNDS, first: 100) { player { name } } }')).map(
        ({ player }) => player.name,
      );
    const listExpectedNames = (best, count) => Array.from({ length: count }, (_, index) => `M${best - index}`);
    expect(await listNames(casino.visitor)).toEqual(listExpectedNames(500, 100));

    await casino.sql(`DELETE FROM leaderboard_members USING players WHERE id = player_id AND name = 'M500'`);
    await casino.sql(`UPDATE players SET suspended = true WHERE name = 'M499'`);
    const newcomer = await casino.createGuest('Newcomer');
    await casino.sql(`INSERT INTO player_statistics VALUES ($1, 999, 0, 0, 999, 0, 0, 0, 'coin')`, newcomer.id);
    await setListed(newcomer, true);
    expect(await listNames(newcomer)).toEqual(['Newcomer', ...listExpectedNames(498, 99)]);
    await setListed(newcomer, false);
    expect(await listNames(newcomer)).toEqual(listExpectedNames(498, 100));
    // No bets back these rows, so the audit would report them.
    await casino.sql('DELETE FROM player_statistics WHERE pushes = rounds AND staked = 0');
  });
});

describe('lifetime totals', () => {
  it('keeps counting past 2^53 and 2^63, and clamps the numeric fields', async () => {
    const player = await casino.createGuest();
    const room = await casino.createRoom({ slots: createLosingSlotsRules() });
    await player.spin({ room });
    await setListed(player, true);
    const offset = 2n ** 63n - 11n;
    const addToStaked = (chips) =>
      casino.sql('UPDATE player_statistics SET staked = staked + $2 WHERE player_id = $1', player.id, String(chips));
    await addToStaked(offset);
    try {
      expect(await player.spin({ room })).toMatchObject({ status: 'LOST' });
      const [exactStaked, exactNet] = [String(offset + 20n), String(-offset - 20n)];
      expect(
        await player.request('{ me { statistics { staked returned net exactStaked exactReturned exactNet } } }'),
      ).toEqual({
        statistics: [{ staked: MAX_CHIPS, returned: 0, net: -MAX_CHIPS, exactStaked, exactReturned: '0', exactNet }],
      });
      expect(await player.request('{ leaderboard(game: "slots") { net exactNet } }')).toEqual([
        { net: -MAX_CHIPS, exactNet },
      ]);
    } finally {
      await addToStaked(-offset);
    }
  });
});

describe('cost that depends on stored data', () => {
  it("prices receipts and a round's bets by their size", async () => {
    const room = await casino.createRoom({ roulette: { pace: { ...LONG_BETTING_WINDOW, maxEntries: 6_000 } } });
    const player = await casino.createGuest();
    const bets = Array.from({ length: 200 }, () => ({ selection: 'red', stake: 1 }));
    const placeBets = (slipCount) =>
      runConcurrently(slipCount, () =>
        player.mutate('placeRouletteBets', 'RouletteBetsInput', { room, bets }, '... on BetSlip { totals { net } }'),
      );
    const send = (query) => postGraphql(casino.api, query, createBearerHeader(player));
    await placeBets(5);
    const { round } = await player.getRouletteTable(room);
    const selectRoundBets = (fields) => `betsInRound(round: "${round.id}") { bets { ${fields} } }`;

    expect((await send('{ bets(first: 1) { items { receipt } } }')).data.bets.items[0].receipt.bets).toHaveLength(
      1_000,
    );
    expect((await send(`{ ${selectRoundBets('id')} }`)).data.betsInRound.bets).toHaveLength(1_000);
    for (const query of [
      '{ bets(first: 100) { items { receipt } } }',
      `{ ${selectRoundBets('receipt')} }`,
      `{ ${joinRepeated(40, (index) => `a${index}: ${selectRoundBets('id')}`)} }`,
    ])
      expect(await send(query)).toMatchObject({ status: 400, code: 'TOO_COSTLY', data: null });

    await placeBets(20);
    expect((await send(`{ ${selectRoundBets('id')} }`)).data.betsInRound.bets).toHaveLength(5_000);
    await player.roulette({ room });
    expect(await send(`{ ${selectRoundBets('id')} }`)).toMatchObject({ code: 'INVALID_INPUT' });
  });

  it('meters each event of a subscription separately', async () => {
    const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
    const player = await casino.createGuest();
    const bets = Array.from({ length: 200 }, () => ({ selection: 'red', stake: 1 }));
    await runConcurrently(4, () => player.rouletteBets({ room, bets }));
    const { cursor } = await player.request('{ me { cursor } }');
    await runConcurrently(20, () => player.roulette({ room }));
    // The estimate is about 75,000, and each event adds about 5,600.
    const { events, errors } = player.listen(
      'subscription ($after: String) { playerEvents(after: $after) { cursor bets { a: receipt b: receipt c: receipt } } }',
      { after: cursor },
    );
    await waitUntil(() => events.length === 20 || errors.length > 0);
    expect(errors).toEqual([]);
  });

  it("prices a room's rules by their locations", async () => {
    const names = Array.from({ length: 100 }, (_, index) => `location ${index}`);
    const games = ['slots', 'roulette', 'coin', 'blackjack', 'craps', 'video_poker', 'holdem'];
    const room = await casino.createRoom({}, { locations: Object.fromEntries(games.map((game) => [game, names])) });
    const readRules = (aliasCount) =>
      postGraphql(casino.api, `{ room(id: "${room}") { ${joinRepeated(aliasCount, (index) => `a${index}: rules`)} } }`);
    expect((await readRules(1)).data.room.a0.locations.coin).toEqual(names);
    expect(await readRules(50)).toMatchObject({ status: 400, code: 'TOO_COSTLY' });
  });

  it('prices rooms and roulette tables by their number, over HTTP and on a socket', async () => {
    await runConcurrently(150, () => casino.createRoom({ roulette: {} }));
    const socket = await openSocket(casino.api);
    for (const query of [
      `{ ${joinRepeated(40, (index) => `a${index}: rooms { rules }`)} }`,
      `{ ${joinRepeated(10, (index) => `a${index}: rouletteTables { recentRounds { id } }`)} }`,
    ]) {
      // The second request runs the compiled query.
      for (let attempt = 0; attempt < 2; attempt++)
        expect(await postGraphql(casino.api, query)).toMatchObject({ status: 400, code: 'TOO_COSTLY', data: null });
      expect((await socket.request(query)).errors[0].extensions.code).toBe('TOO_COSTLY');
    }
    socket.close();

    // About 16,000 each, out of a burst of 100,000.
    const limitedApi = await casino.startApi({ CROUPIER_REQUESTS_PER_SECOND: '10' });
    const responses = await runConcurrently(12, () => postGraphql(limitedApi, '{ rooms { rules } }'));
    expect(responses.find(({ status }) => status === 200).data.rooms.length).toBeGreaterThan(150);
    const refused = responses.find(({ status }) => status === 429);
    expect(refused).toMatchObject({ code: 'RATE_LIMITED', data: null });
    expect(refused.headers.get('retry-after')).toMatch(/^\d+$/);
  });
});
