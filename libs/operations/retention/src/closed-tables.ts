import { FIRST_ID, sql, type Transaction } from '#platform/database';
import type { SweepBatch, SweepKey, Sweep } from './sweep.js';

const TABLES_PER_PAGE = 200;
const EVENTS_PER_BATCH = 2_000;

// A table stays while a round refers to it, or its workflow has a step left. The key's time is text, which keeps its
// microseconds.
const selectPage = sql<{ id: string; closedAtText: string; isPrunable: boolean }, [...key: SweepKey, cutoff: Date]>(`
  SELECT id, closed_at::text AS closed_at_text,
    next_check_at IS NULL AND (SELECT true FROM rounds WHERE table_id = game_tables.id LIMIT 1) IS NULL AS is_prunable
  FROM game_tables WHERE (closed_at, id) > ($1::timestamptz, $2::uuid) AND closed_at < $3
  ORDER BY closed_at, id LIMIT ${TABLES_PER_PAGE}`);

const deleteEvents = sql<{ eventCount: number }, [tableIds: readonly string[]]>(`
  WITH deleted AS (
    DELETE FROM events WHERE (stream, number) IN (
      SELECT stream, number FROM events WHERE stream = ANY($1) ORDER BY stream, number LIMIT ${EVENTS_PER_BATCH}
    ) RETURNING 1
  ) SELECT count(*) AS event_count FROM deleted`);

// No round has drawn from a table's next seed.
const deleteTables = sql<never, [tableIds: readonly string[]]>(`
  WITH deleted_seats AS (DELETE FROM seats WHERE table_id = ANY($1)),
  deleted_tables AS (DELETE FROM game_tables WHERE id = ANY($1) RETURNING next_seed_id)
  DELETE FROM seeds WHERE id = ANY(ARRAY(SELECT next_seed_id FROM deleted_tables))`);

/** Deletes one page of the tables that closed before `cutoff` and have no round, with their seats and events. */
export async function pruneClosedTables(tx: Transaction, cutoff: Date, after: SweepKey | null): Promise<SweepBatch> {
  const start = after ?? ['-infinity', FIRST_ID];
  const page = await tx.query(selectPage, ...start, cutoff);
  const last = page.at(-1);
  if (!last) return { removed: 0, next: null };

  const tableIds = page.filter(({ isPrunable }) => isPrunable).map(({ id }) => id);
  const [deleted] = await tx.query(deleteEvents, tableIds);
  if (deleted?.eventCount === EVENTS_PER_BATCH) return { removed: 0, next: start };
  await tx.query(deleteTables, tableIds);
  return { removed: tableIds.length, next: [last.closedAtText, last.id] };
}

/** Runs after the sweep of rounds, to delete the tables whose last round has gone. */
export const sweepClosedTables: Sweep = (tx, cutoffs, after) => pruneClosedTables(tx, cutoffs.events, after);
