import { assertDefined, quoteText, Refusal } from '#core/common';
import { createId, type Queryable, sql, type Transaction } from '#platform/database';
import { DrawStream } from '#core/fairness';
import type { RulesVersion } from '#domain/rooms';
import { type Seed, takeNonce } from './seeds/seed.js';
import { RoundEntity } from './round.entity.js';

export type Round = RoundEntity;

const selectRounds = sql<Round, [ids: readonly string[]]>('SELECT * FROM rounds WHERE id = ANY($1)');
const lockSoloRoundById = sql<Round, [id: string]>(
  'SELECT * FROM rounds WHERE id = $1 AND player_id IS NOT NULL FOR NO KEY UPDATE',
);
const selectOpenRounds = sql<Pick<Round, 'id' | 'tableId'>>('SELECT id, table_id FROM rounds WHERE ended_at IS NULL');
const selectRecentRounds = sql<Round, [tableIds: readonly string[], limit: number]>(`
  SELECT latest.* FROM unnest($1::uuid[]) AS requested (table_id), LATERAL (
    SELECT * FROM rounds WHERE table_id = requested.table_id ORDER BY opened_at DESC LIMIT $2
  ) AS latest ORDER BY opened_at DESC LIMIT $2`);

export interface OpenRoundOptions {
  readonly game: string;
  readonly room: RulesVersion;
  /** A player's seed makes a one-player round, and any other a shared one. */
  readonly seed: Seed;
  readonly tableId?: string;
  readonly closesAt?: number;
}

export function openRound(tx: Transaction, { game, room, seed, tableId, closesAt }: OpenRoundOptions): Round {
  const round: Round = {
    id: createId(),
    game,
    roomId: room.roomId,
    rulesVersion: room.version,
    tableId: tableId ?? null,
    playerId: seed.playerId,
    seedId: seed.id,
    nonce: takeNonce(tx, seed),
    openedAt: tx.now,
    closesAt: closesAt ?? null,
    status: 'OPEN',
    outcome: null,
    betCount: 0,
    playerCount: seed.playerId === null ? 0 : 1,
    clientSeeds: null,
    endedAt: null,
    resultEndsAt: null,
    renewsAt: null,
    voidReason: null,
  };
  tx.insert(RoundEntity, round);
  return round;
}

export function readRounds(db: Queryable, ids: readonly string[]): Promise<Round[]> {
  return db.query(selectRounds, ids);
}

/** Finds only a one-player round. A shared one is guarded by its table's lock. */
export async function lockSoloRound(tx: Transaction, id: string): Promise<Round | undefined> {
  return (await tx.query(lockSoloRoundById, id))[0];
}

export function createDrawStream({ nonce }: Round, { serverSeed, clientSeed }: Seed, wordsUsed = 0): DrawStream {
  return new DrawStream(
    { serverSeed, clientSeed: assertDefined(clientSeed, () => `client seed for nonce=${nonce}`), nonce },
    wordsUsed,
  );
}

/** The latest `limit` rounds over all of `tableIds`, newest first. */
export function listRecentRounds(db: Queryable, tableIds: readonly string[], limit: number): Promise<Round[]> {
  return db.query(selectRecentRounds, tableIds, limit);
}

export function listOpenRounds(db: Queryable): Promise<Pick<Round, 'id' | 'tableId'>[]> {
  return db.query(selectOpenRounds);
}

export const createNoOpenRoundRefusal = (roundId: string): Refusal =>
  new Refusal('NOT_FOUND', `No round ${quoteText(roundId)} is in progress.`);
