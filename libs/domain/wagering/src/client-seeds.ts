import { assert, assertDefined } from '#core/common';
import type { Transaction } from '#platform/database';
import { combineClientSeeds } from '#core/fairness';
import type { Bet } from './bet.js';
import type { Round } from './round.js';
import type { Seed } from './seeds/seed.js';
import { RoundEntity } from './round.entity.js';
import { SeedEntity } from './seeds/seed.entity.js';

export interface SeededRound {
  readonly round: Round;
  readonly seed: Seed;
}

/** The client seed of each player's first bet, even if that bet was cancelled. */
export function listFirstClientSeeds(bets: readonly Bet[]): string[] {
  const seedsByPlayer = new Map<string, string>();
  for (const { playerId, clientSeed } of bets) {
    seedsByPlayer.getOrInsertComputed(playerId, () => assertDefined(clientSeed, `clientSeed of playerId=${playerId}`));
  }
  return [...seedsByPlayer.values()];
}

/** Combines the players' seeds into the client seed of a shared round. */
export function freezeClientSeeds(tx: Transaction, { round, seed }: SeededRound, clientSeeds: string[]): void {
  assert(round.playerId === null && seed.clientSeed === null, `roundId=${round.id} is shared and has no client seed`);
  tx.update(RoundEntity, round, { clientSeeds });
  tx.update(SeedEntity, seed, { clientSeed: combineClientSeeds(clientSeeds) });
}
