import { ROULETTE_SELECTIONS } from '#core/games';
import { placeRouletteBet, BUSY_LOAD, PLAYERS } from '../harness/bets.js';
import { GraphqlClient } from '../harness/graphql-client.js';
import { type Call, measureInterleaved, pick, roundTo } from '../harness/load.js';
import { runBesideBaseline } from '../baseline-bet/measure.js';

export function measureRoulette(): Promise<object> {
  return runBesideBaseline(async (environment, baselineBet) => {
    const client = new GraphqlClient((await environment.startCasino()).url);
    const pace = { bettingWindowMs: 600_000, maxPlayers: PLAYERS, maxEntries: 1_000_000 };
    const room = await environment.createRoom('crowded', { roulette: { pace } });
    const guests = await client.signIn(PLAYERS);
    const bet: Call = () => placeRouletteBet(client, pick(guests), room, pick(ROULETTE_SELECTIONS).name);
    const [croupier, baseline] = await measureInterleaved(BUSY_LOAD, [bet, baselineBet]);
    return { ratio: roundTo(croupier.perSecond / baseline.perSecond), ...croupier, usualPerSecond: baseline.perSecond };
  });
}
