import { setTimeout as sleep } from 'node:timers/promises';
import { type Guest, GraphqlClient } from '../harness/graphql-client.js';
import { runPerConnection, getPercentile, pick, roundTo } from '../harness/load.js';
import { subscribe } from '../harness/socket.js';
import { BenchmarkEnvironment } from '../harness/benchmark-environment.js';
import { type TableView, createTableCallFactory } from '../harness/tables.js';

const TABLES = 100;
const SEATS = 6;
const BUY_IN = 200;
const MOVE_INTERVAL_MS = 1_000;
const WARM_UP_MS = 15_000;
const MEASURED_MS = 40_000;
const ROOM = 'card-room';

const FIELDS = `seatToAct deadline offer { moves toCall minRaiseTo } seats { number stack player { name } }
  play { phase board pot players { seat status stack putIn hole } }`;
const EVENTS = `subscription ($table: ID!) { result: holdemEvents(table: $table) { revision change ${FIELDS} } }`;

interface Holdem extends TableView {
  readonly change: string;
  readonly offer: { readonly moves: readonly string[] } | null;
}

/** Mostly checks and calls, so that hands reach every street, with some folds, so that they end at different times. */
function chooseMove(moves: readonly string[]): string {
  if (moves.includes('CHECK')) return 'CHECK';
  return Math.random() < 0.4 ? 'FOLD' : 'CALL';
}

/** Seats six players, and returns their game, which gives each move's delay on its way to each other seat. */
async function seatTable(
  client: GraphqlClient,
  guests: readonly Guest[],
): Promise<(startAt: number) => Promise<number[]>> {
  const call = createTableCallFactory<Holdem>(client, 'Holdem', FIELDS);
  const [join, play] = [call('joinHoldemTable', 'JoinHoldemTableInput'), call('playHoldem', 'HoldemMoveInput')];
  const open = call('openHoldemTable', 'OpenHoldemTableInput');
  const { id: table } = await open(pick(guests, 0), { room: ROOM, buyIn: BUY_IN });

  const delays: number[] = [];
  const measuredMoves = new Map<number, { guest: Guest; sentAt: number }>();
  let turn: { guest: Guest; revision: number; moves: readonly string[] } | undefined;
  for (const guest of guests) {
    await subscribe<Holdem>(client.url, { token: guest.token, query: EVENTS, variables: { table } }, (view) => {
      const move = view.change === 'MOVE' ? measuredMoves.get(view.revision - 1) : undefined;
      if (move && move.guest !== guest) delays.push(performance.now() - move.sentAt);
      if (view.offer && view.change !== 'JOINED') turn = { guest, revision: view.revision, moves: view.offer.moves };
    });
  }
  await Promise.all(guests.slice(1).map((guest) => join(guest, { table, buyIn: BUY_IN })));

  return async (startAt) => {
    for (let at = startAt; at < startAt + WARM_UP_MS + MEASURED_MS; at += MOVE_INTERVAL_MS) {
      await sleep(Math.max(at - performance.now(), 0));
      if (!turn) continue;
      const { guest, revision, moves } = turn;
      turn = undefined;
      if (at >= startAt + WARM_UP_MS) measuredMoves.set(revision, { guest, sentAt: performance.now() });
      await play(guest, { table, revision, move: chooseMove(moves) });
    }
    await sleep(MOVE_INTERVAL_MS);
    if (delays.length !== measuredMoves.size * (SEATS - 1)) throw new Error('A move did not reach every other seat');
    return delays;
  };
}

export function measureHoldem(): Promise<object> {
  return BenchmarkEnvironment.use(async (environment) => {
    const client = new GraphqlClient((await environment.startCasino()).url);
    await environment.createRoom(ROOM, { holdem: { seats: SEATS, dealWindowMs: 500 } });
    const guests = await client.signIn(TABLES * SEATS);
    const games: Awaited<ReturnType<typeof seatTable>>[] = [];
    for (let first = 0; first < guests.length; first += SEATS) {
      games.push(await seatTable(client, guests.slice(first, first + SEATS)));
    }

    const startAt = performance.now();
    const delays: number[] = [];
    await runPerConnection(TABLES, async (table) => {
      delays.push(...(await pick(games, table)(startAt + (table * MOVE_INTERVAL_MS) / TABLES)));
    });
    const movesPerSecond = roundTo(delays.length / (SEATS - 1) / (MEASURED_MS / 1_000), 1);
    return { p99Ms: getPercentile(delays, 0.99), p50Ms: getPercentile(delays, 0.5), movesPerSecond };
  });
}
