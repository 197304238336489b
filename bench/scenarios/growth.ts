import { placeInstantBet, PLAYERS } from '../harness/bets.js';
import { GraphqlClient } from '../harness/graphql-client.js';
import { type Call, measureInterleaved, pick, runWithConcurrency, roundTo } from '../harness/load.js';
import { BenchmarkEnvironment } from '../harness/benchmark-environment.js';

const FILLING_CONNECTIONS = 256;
const LOAD = { connections: 64, seconds: 5, warmUpSeconds: 2 };

const READS = {
  wallet: '{ result: me { wallet { available reserved } } }',
  history: '{ result: bets { items { id status stake returned round { game nonce } } next } }',
  ledger: '{ result: ledger { items { kind availableDelta wallet { available } } next } }',
  statistics: '{ result: me { statistics { game rounds wins staked returned biggestWin } } }',
};

type Loads = Record<keyof typeof READS | 'bets', Call>;

/** Fills a casino with real bets, through the API. */
async function createLoads(environment: BenchmarkEnvironment, storedBets: number): Promise<Loads> {
  const client = new GraphqlClient((await environment.startCasino()).url);
  const guests = await client.signIn(PLAYERS);
  const bets = (turn: number): Promise<unknown> => placeInstantBet(client, pick(guests), turn);
  await runWithConcurrency(storedBets, FILLING_CONNECTIONS, bets);
  const reads = Object.entries(READS).map(([name, query]) => [name, () => client.request(pick(guests).token, query)]);
  return { ...(Object.fromEntries(reads) as Loads), bets };
}

async function compare(small: Loads, large: Loads): Promise<object> {
  const perSecond: Record<string, [number, number]> = {};
  for (const name of Object.keys(small) as (keyof Loads)[]) {
    const [atSmall, atLarge] = await measureInterleaved(LOAD, [small[name], large[name]]);
    perSecond[name] = [atSmall.perSecond, atLarge.perSecond];
  }
  const slowDowns = Object.values(perSecond).map(([atSmall, atLarge]) => atSmall / atLarge);
  return { ratio: roundTo(Math.max(...slowDowns)), ...perSecond };
}

/** Two casinos side by side. The ratio is the worst slow-down. */
export function measureGrowth(): Promise<object> {
  return BenchmarkEnvironment.use((large) =>
    BenchmarkEnvironment.use(async (small) => {
      const largeLoads = await createLoads(large, 1_000_000);
      return compare(await createLoads(small, 100_000), largeLoads);
    }),
  );
}
