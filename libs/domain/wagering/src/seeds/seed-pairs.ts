import { randomBytes } from 'node:crypto';
import { clientSeedSchema, parseInput, assertDefined, Refusal } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { lockWallet } from '#domain/ledger';
import { checkCommitment, createSeed, type Seed } from './seed.js';
import { SeedEntity } from './seed.entity.js';

/** The public part of the seed pair for a player's one-player rounds. */
export interface SeedPair {
  readonly commitment: string;
  readonly clientSeed: string;
  readonly clientSeedByHouse: boolean;
  readonly nextNonce: number;
  readonly nextCommitment: string;
}

export interface RevealedSeed {
  readonly id: string;
  readonly serverSeed: string;
  readonly commitment: string;
  readonly clientSeed: string;
  readonly roundsPlayed: number;
  readonly revealedAt: number;
}

export interface Rotation {
  readonly revealed: RevealedSeed;
  readonly active: SeedPair;
}

const selectInUse = sql<Seed, [playerId: string]>(
  'SELECT * FROM seeds WHERE player_id = $1 AND role IS NOT NULL ORDER BY role',
);
const selectRevealed = sql<RevealedSeed, [playerId: string, beforeId: string, limit: number]>(`
  SELECT id, server_seed, commitment, client_seed, next_nonce AS rounds_played, revealed_at FROM seeds
  WHERE player_id = $1 AND id < $2 AND revealed_at IS NOT NULL ORDER BY id DESC LIMIT $3`);
const selectRotationConflicts = sql<
  { hasOpenRound: boolean; usedBefore: boolean },
  [seedId: string, playerId: string, clientSeed: string]
>(`
  SELECT EXISTS (SELECT FROM rounds WHERE seed_id = $1 AND ended_at IS NULL) AS has_open_round,
    EXISTS (SELECT FROM seeds WHERE player_id = $2 AND client_seed = $3) AS used_before`);

async function readSeedsInUse(db: Queryable, playerId: string): Promise<{ active: Seed; next: Seed }> {
  const [active, next] = await db.query(selectInUse, playerId);
  return {
    active: assertDefined(active, `active seed for playerId=${playerId}`),
    next: assertDefined(next, `next seed for playerId=${playerId}`),
  };
}

function toSeedPair({ commitment, clientSeed, clientSeedByHouse, nextNonce }: Seed, next: Seed): SeedPair {
  return {
    commitment,
    clientSeed: assertDefined(clientSeed, `client seed for commitment=${commitment}`),
    clientSeedByHouse,
    nextNonce,
    nextCommitment: next.commitment,
  };
}

export function createFirstSeeds(tx: Transaction, playerId: string): void {
  createSeed(tx, { playerId, role: 'ACTIVE', clientSeed: randomBytes(8).toString('hex'), clientSeedByHouse: true });
  createSeed(tx, { playerId, role: 'NEXT' });
}

export async function readSeedPair(db: Queryable, playerId: string): Promise<SeedPair> {
  const { active, next } = await readSeedsInUse(db, playerId);
  return toSeedPair(active, next);
}

/** Newest first. */
export function listRevealedSeeds(
  db: Queryable,
  playerId: string,
  beforeId: string,
  limit: number,
): Promise<RevealedSeed[]> {
  return db.query(selectRevealed, playerId, beforeId, limit);
}

/** Reveals the active server seed, and pairs the next one with a new client seed. */
export async function rotateSeeds(
  tx: Transaction,
  playerId: string,
  input: { readonly clientSeed: string; readonly expectedCommitment?: string | null },
): Promise<Rotation> {
  const clientSeed = parseInput(clientSeedSchema, input.clientSeed, 'clientSeed');
  await lockWallet(tx, playerId);
  const { active, next } = await readSeedsInUse(tx, playerId);
  checkCommitment(next.commitment, input.expectedCommitment);
  const [conflicts] = await tx.query(selectRotationConflicts, active.id, playerId, clientSeed);
  if (conflicts?.hasOpenRound) {
    throw new Refusal('ROUND_IN_PROGRESS', 'A round drawn from this seed is still open. Rotate when it has ended.');
  }
  if (conflicts?.usedBefore) {
    // The house knew this client seed when it generated the next server seed, so it would prove nothing.
    throw new Refusal('INVALID_INPUT', 'clientSeed: you have used this one before. Choose a fresh one.');
  }

  // Separate statements: the unique index on a player's roles is checked for each row.
  tx.update(SeedEntity, active, { role: null, revealedAt: await tx.readClock() });
  await tx.flush();
  tx.update(SeedEntity, next, { role: 'ACTIVE', clientSeed });
  await tx.flush();
  const newNextSeed = createSeed(tx, { playerId, role: 'NEXT' });
  const { id, serverSeed, commitment, nextNonce } = active;
  return {
    revealed: {
      id,
      serverSeed,
      commitment,
      clientSeed: assertDefined(active.clientSeed, `client seed of seedId=${id}`),
      roundsPlayed: nextNonce,
      revealedAt: tx.now,
    },
    active: toSeedPair(next, newNextSeed),
  };
}
