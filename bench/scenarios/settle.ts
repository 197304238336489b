import { roulette, ROULETTE_SELECTIONS } from '#core/games';
import { placeRouletteBet, PLAYERS, STAKE } from '../harness/bets.js';
import { GraphqlClient } from '../harness/graphql-client.js';
import { pick, runWithConcurrency, roundTo } from '../harness/load.js';
import { subscribe } from '../harness/socket.js';
import { BenchmarkEnvironment } from '../harness/benchmark-environment.js';
import { BaselineCasino } from '../baseline-bet/casino.js';
import { Receipt, Wallet } from '../baseline-bet/entities.js';

const BETS = 10_000;
const getSelection = (turn: number): string => pick(ROULETTE_SELECTIONS, turn).name;

/** From the deadline to the pushed result, so the timer, the draw and the delivery count too. */
async function measureSettlement(environment: BenchmarkEnvironment): Promise<{ ms: number }> {
  const { url } = await environment.startCasino();
  const client = new GraphqlClient(url);
  const pace = { bettingWindowMs: 10_000, maxPlayers: PLAYERS, maxEntries: BETS };
  const room = await environment.createRoom('crowded', { roulette: { pace } });
  const guests = await client.signIn(PLAYERS);
  const query = `subscription { result: rouletteEvents(room: "${room}") { phase round { closesAt } } }`;
  const settled = new Promise<number>((resolve) => {
    void subscribe<{ phase: string; round: { closesAt: string } }>(url, { query }, ({ phase, round }) => {
      if (phase === 'RESULT') resolve(Date.now() - Date.parse(round.closesAt));
    });
  });
  await runWithConcurrency(BETS, 64, (turn) => placeRouletteBet(client, pick(guests, turn), room, getSelection(turn)));
  return { ms: await settled };
}

async function measureBaselineSettlement({ env }: BenchmarkEnvironment): Promise<{ ms: number }> {
  const casino = await BaselineCasino.connect(env.DATABASE_URL);
  const { manager } = casino.dataSource;
  const logins = await Promise.all(Array.from({ length: PLAYERS }, () => casino.signIn()));
  await manager.updateAll(Wallet, { reserved: (BETS / PLAYERS) * STAKE });
  await runWithConcurrency(BETS / PLAYERS, 1, (pass) => {
    const open = { game: 'roulette', stake: STAKE, returned: 0, status: 'OPEN', nonce: 0, outcome: {} };
    const bets = logins.map(({ player }, index) => {
      return { ...open, playerId: player.id, requestId: String(pass), selection: getSelection(pass * PLAYERS + index) };
    });
    return manager.insert(Receipt, bets);
  });

  const rules = roulette.rulesSchema.parse({});
  const startedAt = performance.now();
  await casino.settleEach(roulette, rules, roulette.draw(rules, { nextInt: () => 17 }));
  const ms = roundTo(performance.now() - startedAt, 0);
  await casino.dataSource.destroy();
  return { ms };
}

export async function measureSettle(): Promise<object> {
  const baseline = await BenchmarkEnvironment.use(measureBaselineSettlement);
  const croupier = await BenchmarkEnvironment.use(measureSettlement);
  return { ratio: roundTo(baseline.ms / croupier.ms), ...croupier, usualMs: baseline.ms };
}
