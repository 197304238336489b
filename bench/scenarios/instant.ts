import { BUSY_LOAD } from '../harness/bets.js';
import { measureInterleaved, roundTo } from '../harness/load.js';
import { runBesideBaseline, createInstantBetLoad } from '../baseline-bet/measure.js';

const ONE_CONNECTION = { connections: 1, seconds: 4, warmUpSeconds: 1 };

export function measureInstant(): Promise<object> {
  return runBesideBaseline(async (environment, baselineBet) => {
    const calls = [await createInstantBetLoad(await environment.startCasino()), baselineBet] as const;
    const [croupier, baseline] = await measureInterleaved(BUSY_LOAD, calls);
    const [single, baselineSingle] = await measureInterleaved(ONE_CONNECTION, calls);
    return {
      ratio: roundTo(croupier.perSecond / baseline.perSecond),
      ...croupier,
      usualPerSecond: baseline.perSecond,
      oneConnectionP50Ms: single.p50Ms,
      usualOneConnectionP50Ms: baselineSingle.p50Ms,
    };
  });
}
