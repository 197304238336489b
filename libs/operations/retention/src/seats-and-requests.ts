import { FIRST_ID, sql } from '#platform/database';
import type { SweepKey, Sweep } from './sweep.js';

const PAGE_SIZE = 2_000;

const pruneSeats = sql<{ id: string; removed: number }, [...key: SweepKey, cutoff: Date]>(`
  WITH page AS (SELECT id, left_at FROM seats WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}),
  deleted AS (DELETE FROM seats WHERE id = ANY(ARRAY(SELECT id FROM page WHERE left_at < $2)) RETURNING 1)
  SELECT id, (SELECT count(*) FROM deleted) AS removed FROM page ORDER BY id DESC LIMIT 1`);

// Those that placed a bet go with it. Those of transfers, purchases and adjustments stay, as their records do.
const pruneRequests = sql<{ playerId: string; requestId: string; removed: number }, [...key: SweepKey, cutoff: Date]>(`
  WITH page AS (
    SELECT player_id, request_id, at, result FROM idempotency_keys WHERE (player_id, request_id) > ($1, $2)
    ORDER BY player_id, request_id LIMIT ${PAGE_SIZE}
  ), expired AS MATERIALIZED (
    SELECT player_id, request_id FROM page WHERE CASE
      WHEN at >= $3 THEN false
      WHEN result->>'roundId' IS NULL THEN result->>'tableId' IS NOT NULL
      ELSE (SELECT id FROM rounds WHERE id = (result->>'roundId')::uuid) IS NULL
    END
  ), deleted AS (
    DELETE FROM idempotency_keys USING expired
    WHERE idempotency_keys.player_id = expired.player_id AND idempotency_keys.request_id = expired.request_id RETURNING 1
  )
  SELECT player_id, request_id, (SELECT count(*) FROM deleted) AS removed
  FROM page ORDER BY player_id DESC, request_id DESC LIMIT 1`);

/** The seats that players have left. */
export const sweepSeats: Sweep = async (tx, cutoffs, after) => {
  const [last] = await tx.query(pruneSeats, ...(after ?? [FIRST_ID]), cutoffs.events);
  return { removed: last?.removed ?? 0, next: last ? [last.id] : null };
};

/** The request ids of moves and cancellations. */
export const sweepRequests: Sweep = async (tx, cutoffs, after) => {
  const [last] = await tx.query(pruneRequests, ...(after ?? [FIRST_ID, '']), cutoffs.bets);
  return { removed: last?.removed ?? 0, next: last ? [last.playerId, last.requestId] : null };
};
