import { isId, type Queryable, sql } from '#platform/database';
import { type BetEntity } from './bet.entity.js';

export type Bet = BetEntity;
export type BetKey = Pick<Bet, 'roundId' | 'position'>;

/** Identifies some of one round's bets in idempotency results and events. */
export interface BetsRef {
  readonly roundId: string;
  readonly positions: readonly number[];
}

/** The most bets of a draw game's round that one transaction, event or receipt holds. A round may have a million. */
export const BETS_PER_CHUNK = 5_000;

const selectRoundBets = sql<Bet, [roundIds: readonly string[]]>(
  'SELECT * FROM bets WHERE round_id = ANY($1) ORDER BY round_id, position',
);
const selectFirstClientSeeds = sql<{ clientSeed: string }, [roundId: string]>(`
  SELECT (SELECT client_seed FROM bets WHERE round_id = $1 AND position = first_position) AS client_seed
  FROM (SELECT min(position) AS first_position FROM bets WHERE round_id = $1 GROUP BY player_id) AS players
  ORDER BY first_position`);
const selectPlayerBetChunk = sql<Bet, [playerId: string, roundId: string, firstPosition: number, limit: number]>(`
  SELECT * FROM bets WHERE player_id = $1 AND round_id = $2 AND position >= $3 ORDER BY position LIMIT $4`);
const selectBetsBefore = sql<Bet, [roundId: string, position: number, limit: number]>(`
  SELECT * FROM bets WHERE round_id = $1 AND position < $2 ORDER BY position DESC LIMIT $3`);
const selectPlayerIds = sql<{ playerId: string }, [roundId: string]>(`
  SELECT player_id FROM bets WHERE round_id = $1 GROUP BY player_id ORDER BY min(position)`);

export function formatBetId({ roundId, position }: BetKey): string {
  return `${roundId}.${position}`;
}

export function parseBetId(id: string): BetKey | undefined {
  const [, roundId = '', position] = /^(.{36})\.(\d{1,9})$/.exec(id) ?? [];
  return isId(roundId) ? { roundId, position: Number(position) } : undefined;
}

export function createBetsRef(roundId: string, bets: readonly Bet[]): BetsRef {
  return { roundId, positions: bets.map(({ position }) => position) };
}

/** The bets of all players, in order of acceptance. */
export function listRoundBets(db: Queryable, roundIds: readonly string[]): Promise<Bet[]> {
  return db.query(selectRoundBets, roundIds);
}

/** The client seed of each player's first bet in a shared round, in order of acceptance. */
export async function readFirstClientSeeds(db: Queryable, roundId: string): Promise<string[]> {
  return (await db.query(selectFirstClientSeeds, roundId)).map(({ clientSeed }) => clientSeed);
}

/** Up to BETS_PER_CHUNK of one player's bets in a round, from `first.position` on. */
export function readPlayerBetChunk(db: Queryable, playerId: string, first: BetKey): Promise<Bet[]> {
  return db.query(selectPlayerBetChunk, playerId, first.roundId, first.position, BETS_PER_CHUNK);
}

/** Latest first. */
export function listBetsBefore(db: Queryable, { roundId, position }: BetKey, limit: number): Promise<Bet[]> {
  return db.query(selectBetsBefore, roundId, position, limit);
}

/** In the order of each player's first bet. */
export async function listRoundPlayerIds(db: Queryable, roundId: string): Promise<string[]> {
  return (await db.query(selectPlayerIds, roundId)).map(({ playerId }) => playerId);
}
