import { randomBytes } from 'node:crypto';
import { indexByKey, assertDefined, Refusal } from '#core/common';
import { createId, type Queryable, sql, type Transaction } from '#platform/database';
import { computeCommitment } from '#core/fairness';
import { SeedEntity } from './seed.entity.js';

export type Seed = SeedEntity;

const selectSeeds = sql<Seed, [ids: readonly string[]]>('SELECT * FROM seeds WHERE id = ANY($1)');
const selectActive = sql<Seed, [playerIds: readonly string[]]>(
  `SELECT * FROM seeds WHERE player_id = ANY($1) AND role = 'ACTIVE'`,
);

/** With no player, the seed of a shared round. */
export function createSeed(tx: Transaction, overrides: Partial<Seed> = {}): Seed {
  const serverSeed = randomBytes(32).toString('hex');
  const seed: Seed = {
    id: createId(),
    playerId: null,
    role: null,
    serverSeed,
    commitment: computeCommitment(serverSeed),
    clientSeed: null,
    clientSeedByHouse: false,
    nextNonce: 0,
    revealedAt: null,
    ...overrides,
  };
  tx.insert(SeedEntity, seed);
  return seed;
}

export async function readSeeds(db: Queryable, ids: readonly string[]): Promise<Map<string, Seed>> {
  return indexByKey(await db.query(selectSeeds, ids), (seed) => seed.id);
}

export async function readSeed(db: Queryable, id: string): Promise<Seed> {
  return assertDefined((await db.query(selectSeeds, [id]))[0], `seed for id=${id}`);
}

/** By player. */
export async function readActiveSeeds(db: Queryable, playerIds: readonly string[]): Promise<Map<string | null, Seed>> {
  return indexByKey(await db.query(selectActive, playerIds), (seed) => seed.playerId);
}

export function takeNonce(tx: Transaction, seed: Seed): number {
  const nonce = seed.nextNonce;
  tx.update(SeedEntity, seed, { nextNonce: nonce + 1 });
  return nonce;
}

export function checkCommitment(actual: string, expected: string | null | undefined): void {
  if (expected === null || expected === undefined || expected.trim().toLowerCase() === actual) return;
  throw new Refusal('COMMITMENT_CHANGED', `The commitment is now ${actual}.`);
}
