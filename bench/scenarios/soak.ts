import { placeInstantBet, PLAYERS, spinSlots } from '../harness/bets.js';
import { GraphqlClient } from '../harness/graphql-client.js';
import { runPerConnection, measureThroughput, getPercentile, pick, roundTo } from '../harness/load.js';
import { createSpinner } from '../harness/spinner.js';
import { BenchmarkEnvironment } from '../harness/benchmark-environment.js';
import { SPIN_PACE } from '../baseline-workflow/pace.js';

const MINUTES = 10;
const PACED_PLAYERS = 100;

/** Instant bets at full speed beside paced spins and their subscriptions. The ratio is the growth of memory. */
export function measureSoak(): Promise<object> {
  return BenchmarkEnvironment.use(async (environment) => {
    const client = new GraphqlClient((await environment.startCasino()).url);
    const room = await environment.createRoom('brisk', { slots: { pace: SPIN_PACE } });
    const [guests, paced] = [await client.signIn(PLAYERS), await client.signIn(PACED_PLAYERS)];
    const endAt = Date.now() + MINUTES * 60_000;
    let pacedSpins = 0;
    const [{ perSecond }] = await Promise.all([
      measureThroughput({ connections: 64, seconds: MINUTES * 60, warmUpSeconds: 0 }, (turn) =>
        placeInstantBet(client, pick(guests), turn),
      ),
      runPerConnection(PACED_PLAYERS, async (index) => {
        const spinOnce = await createSpinner(client, pick(paced, index), (guest) => spinSlots(client, guest, room));
        for (; Date.now() < endAt; pacedSpins++) await spinOnce();
      }),
    ]);

    const { samplesMb } = environment.memory;
    const perMinute = Math.floor(samplesMb.length / MINUTES);
    const memoryMbByMinute = Array.from({ length: MINUTES }, (_, minute) =>
      getPercentile(samplesMb.slice(minute * perMinute, (minute + 1) * perMinute), 0.5),
    );
    const ratio = roundTo(pick(memoryMbByMinute, MINUTES - 1) / pick(memoryMbByMinute, 2));
    return { ratio, memoryMbByMinute, perSecond, pacedSpins };
  });
}
