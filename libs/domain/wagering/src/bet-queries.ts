import { type Queryable, sql } from '#platform/database';
import type { Player } from '#domain/players';
import type { Bet } from './bet.js';

type BetSums = Pick<Bet, 'stake' | 'returned'>;

// With LIMIT as a parameter, the generic plan reads the index in order instead of sorting every open bet.
const selectOpenBets = sql<Bet, [roundId: string, limit: number]>(`
  SELECT * FROM bets WHERE round_id = $1 AND status = 'OPEN' ORDER BY player_id, position LIMIT $2`);
const selectLastTwoOpenBets = sql<Bet, [playerId: string, roundId: string]>(`
  SELECT * FROM bets WHERE player_id = $1 AND round_id = $2 AND status = 'OPEN' ORDER BY position DESC LIMIT 2`);
const selectDecidedSums = sql<BetSums, [playerId: string, roundId: string]>(`
  SELECT sum(stake) AS stake, sum(returned) AS returned FROM bets
  WHERE player_id = $1 AND round_id = $2 AND status NOT IN ('OPEN', 'REFUNDED')`);
const selectPlayersWithOpenBet = sql<{ playerId: string }, [roundId: string, playerIds: readonly string[]]>(`
  SELECT requested.player_id FROM unnest($2::uuid[]) AS requested (player_id), LATERAL (
    SELECT FROM bets WHERE player_id = requested.player_id AND round_id = $1 AND status = 'OPEN' LIMIT 1
  ) AS open_bet`);
const selectBettorIds = sql<{ playerId: string }, [roundId: string]>(`
  SELECT DISTINCT player_id FROM bets WHERE round_id = $1 AND status <> 'REFUNDED'`);
// The query is public, so its work is bounded for a round of any size.
const selectFirstBettors = sql<Player & { ordinal: number }, [roundIds: readonly string[]]>(`
  SELECT player.*, ordinal FROM unnest($1::uuid[]) WITH ORDINALITY AS requested (round_id, ordinal),
    LATERAL (
      SELECT player_id, min(position) AS first_position FROM bets
      WHERE round_id = requested.round_id AND position < 2000 AND status <> 'REFUNDED' GROUP BY 1 ORDER BY 2 LIMIT 50
    ) AS bettors,
    LATERAL (SELECT id, name, kind FROM players WHERE id = player_id LIMIT 1) AS player
  ORDER BY first_position`);

/** Ordered by player, then by position. */
export function listOpenBets(db: Queryable, roundId: string, limit: number): Promise<Bet[]> {
  return db.query(selectOpenBets, roundId, limit);
}

/** Latest first. */
export function listLastTwoOpenBets(db: Queryable, playerId: string, roundId: string): Promise<Bet[]> {
  return db.query(selectLastTwoOpenBets, playerId, roundId);
}

/** Returns one row. */
export function sumDecidedBets(db: Queryable, playerId: string, roundId: string): Promise<BetSums[]> {
  return db.query(selectDecidedSums, playerId, roundId);
}

export async function filterPlayersWithOpenBet(
  db: Queryable,
  roundId: string,
  playerIds: readonly string[],
): Promise<string[]> {
  return (await db.query(selectPlayersWithOpenBet, roundId, playerIds)).map(({ playerId }) => playerId);
}

/** Players with a bet that was not refunded. */
export async function listBettorIds(db: Queryable, roundId: string): Promise<string[]> {
  return (await db.query(selectBettorIds, roundId)).map(({ playerId }) => playerId);
}

/** For each round, the first players with a bet that was not refunded. */
export async function listFirstBettors(db: Queryable, roundIds: readonly string[]): Promise<Player[][]> {
  const byOrdinal = Map.groupBy(await db.query(selectFirstBettors, roundIds), ({ ordinal }) => ordinal);
  return roundIds.map((_id, index) => byOrdinal.get(index + 1) ?? []);
}
