import { FIRST_ID, sql } from '#platform/database';
import type { SweepKey, Sweep } from './sweep.js';

const PAGE_SIZE = 2_000;

// A stream loses its oldest events only, so what is left has no gap. It keeps all since the start of anything that is
// still open: a table's round, or a player's bet or transfer. OFFSET 0 keeps min() from walking all of a table's rounds.
const prunePage = sql<
  { stream: string; number: number; isDeleted: boolean; removed: number },
  [...key: SweepKey, cutoff: Date]
>(`
  WITH page AS (
    SELECT stream, number, at FROM events WHERE (stream, number) > ($1, $2) ORDER BY stream, number LIMIT ${PAGE_SIZE}
  ), streams AS MATERIALIZED (
    SELECT stream, array_agg(number) AS numbers, array_agg(at) AS times, least($3::timestamptz,
      (SELECT min(opened_at) FROM (SELECT opened_at FROM rounds WHERE table_id = stream AND ended_at IS NULL OFFSET 0) AS open),
      (SELECT min(placed_at) FROM bets WHERE player_id = stream AND status = 'OPEN'),
      (SELECT min(created_at) FROM transfers WHERE player_id = stream AND ended_at IS NULL)
    ) AS cutoff FROM page GROUP BY stream
  ), expired AS MATERIALIZED (
    SELECT stream, (SELECT max(number) FROM unnest(numbers, times) AS seen (number, at) WHERE at < cutoff) AS up_to
    FROM streams
  ), deleted AS (
    DELETE FROM events USING expired WHERE events.stream = expired.stream AND number <= up_to RETURNING 1
  )
  SELECT stream, number, (SELECT count(*) FROM deleted) AS removed,
    EXISTS (SELECT FROM expired WHERE stream = last.stream AND up_to = last.number) AS is_deleted
  FROM (SELECT * FROM page ORDER BY stream DESC, number DESC LIMIT 1) AS last`);

export const sweepEvents: Sweep = async (tx, cutoffs, after) => {
  const [last] = await tx.query(prunePage, ...(after ?? [FIRST_ID, 0]), cutoffs.events);
  if (!last) return { removed: 0, next: null };
  // Once an event is kept, the rest of its stream need not be read.
  return { removed: last.removed, next: [last.stream, last.isDeleted ? last.number : Number.MAX_SAFE_INTEGER] };
};
