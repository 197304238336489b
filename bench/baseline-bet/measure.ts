import { placeInstantBet, PLAYERS } from '../harness/bets.js';
import { GraphqlClient } from '../harness/graphql-client.js';
import { type Call, pick } from '../harness/load.js';
import { type Server, BenchmarkEnvironment } from '../harness/benchmark-environment.js';

/** Signs the players in, and gives the call that bets for one of them. Both designs answer the same mutations. */
export async function createInstantBetLoad({ url }: Server): Promise<Call> {
  const client = new GraphqlClient(url);
  const guests = await client.signIn(PLAYERS);
  return (turn) => placeInstantBet(client, pick(guests), turn);
}

/** Runs `work` with one environment for the product and another for the baseline. */
export function runBesideBaseline<T extends object>(
  work: (environment: BenchmarkEnvironment, baseline: Call) => Promise<T>,
): Promise<T & { peakMemoryMb: number }> {
  return BenchmarkEnvironment.use((environment) =>
    BenchmarkEnvironment.use(async (other) =>
      work(environment, await createInstantBetLoad(await other.start('baselineBetApi'))),
    ),
  );
}
