import { setTimeout as sleep } from 'node:timers/promises';
import { parseCursor } from '#platform/events';
import { placeRouletteBet } from '../harness/bets.js';
import { GraphqlClient } from '../harness/graphql-client.js';
import { getPercentile, pick, runWithConcurrency } from '../harness/load.js';
import { subscribe } from '../harness/socket.js';
import { BenchmarkEnvironment } from '../harness/benchmark-environment.js';

const SUBSCRIBERS = 5_000;
const ROUNDS = 6;
/** Four events a round, so one a second. Those of the draw and the result come back to back. */
const PACE = { bettingWindowMs: 2_000, resultWindowMs: 1_000, renewalWindowMs: 1_000 };

interface TableEvent {
  readonly cursor: string;
  readonly at: string;
  readonly phase: string;
}

export function measureFanout(): Promise<object> {
  return BenchmarkEnvironment.use(async (environment) => {
    const apis = await Promise.all([environment.startCasino(), environment.start('api')]);
    const room = await environment.createRoom('watched', { roulette: { pace: PACE } });
    const client = new GraphqlClient(pick(apis).url);
    const guests = await client.signIn(SUBSCRIBERS);
    const table = `{ result: rouletteTable(room: "${room}") { cursor phase } }`;
    const { cursor: after } = await client.request<TableEvent>('', table);
    const query = `subscription ($after: String) { result: rouletteEvents(room: "${room}", after: $after) {
      cursor at phase deadline nextCommitment round { id outcome { ... on RouletteOutcome { pocket colour } } }
    } }`;

    const latencies: number[] = [];
    const receivedCursors = guests.map((): string[] => []);
    let roundsLeft = ROUNDS;
    const bet = (): Promise<unknown> => placeRouletteBet(client, pick(guests), room, 'red');
    await runWithConcurrency(SUBSCRIBERS, 50, (index) =>
      subscribe<TableEvent>(
        pick(apis, index).url,
        { token: pick(guests, index).token, query, variables: { after } },
        (event) => {
          latencies.push(Date.now() - Date.parse(event.at));
          pick(receivedCursors, index).push(event.cursor);
          if (index === 0 && event.phase === 'BETTING' && --roundsLeft > 0) void bet();
        },
      ),
    );
    await sleep(3_000);
    await bet();
    while ((await client.request<TableEvent>('', table)).phase !== 'IDLE') await sleep(1_000);
    await sleep(2_000);

    const getEventNumber = (cursor: string): number => parseCursor(cursor).number;
    const events = getEventNumber((await client.request<TableEvent>('', table)).cursor);
    const inOrder = receivedCursors.flatMap((cursors) =>
      cursors.filter((cursor, index) => getEventNumber(cursor) === index + 1),
    );
    const lost = events * SUBSCRIBERS - inOrder.length;
    if (lost !== 0 || latencies.length !== inOrder.length)
      throw new Error(`${lost} events were lost, or some repeated`);
    return {
      p99Ms: getPercentile(latencies, 0.99),
      p50Ms: getPercentile(latencies, 0.5),
      delivered: latencies.length,
      lost,
    };
  });
}
