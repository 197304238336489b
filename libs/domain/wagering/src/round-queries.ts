import { assertDefined } from '#core/common';
import { type Queryable, sql } from '#platform/database';
import { loadRoundViews } from './bet-history.service.js';
import type { Round } from './round.js';
import type { RoundView } from './views.js';

type RoundTimes = Pick<Round, 'playerId' | 'closesAt' | 'endedAt' | 'renewsAt'>;

export interface TableOccupancy {
  openRoundCount: number;
  firstClosesAt: number | null;
}

export interface RecentResultsQuery {
  readonly tableId: string;
  readonly limit: number;
}

const selectLatestRoundTimes = sql<RoundTimes, [tableId: string, playerIds: readonly string[]]>(`
  SELECT latest.* FROM unnest($2::uuid[]) AS requested (player_id), LATERAL (
    SELECT player_id, closes_at, ended_at, renews_at FROM rounds
    WHERE player_id = requested.player_id AND table_id = $1 ORDER BY opened_at DESC LIMIT 1
  ) AS latest`);
const selectOccupancy = sql<TableOccupancy, [tableId: string]>(`
  SELECT count(*) AS open_round_count, min(closes_at) AS first_closes_at FROM rounds
  WHERE table_id = $1 AND ended_at IS NULL`);
const selectResults = sql<Round & { ordinal: number }, [tableIds: string[], limits: number[]]>(`
  SELECT latest.*, ordinal FROM unnest($1::uuid[], $2::int[]) WITH ORDINALITY AS requested (table_id, max_rows, ordinal),
    LATERAL (
      SELECT * FROM rounds WHERE table_id = requested.table_id AND status IN ('SETTLED', 'VOIDED') AND ended_at IS NOT NULL
      ORDER BY opened_at DESC LIMIT max_rows
    ) AS latest
  ORDER BY opened_at DESC`);

/** The times of each player's latest one-player round at the table. */
export function listLatestRoundTimes(
  db: Queryable,
  tableId: string,
  playerIds: readonly string[],
): Promise<RoundTimes[]> {
  return db.query(selectLatestRoundTimes, tableId, playerIds);
}

export async function getTableOccupancy(db: Queryable, tableId: string): Promise<TableOccupancy> {
  return assertDefined((await db.query(selectOccupancy, tableId))[0], `occupancy of tableId=${tableId}`);
}

/** For each query, the table's settled and voided rounds, newest first. */
export async function listRecentResults(db: Queryable, queries: readonly RecentResultsQuery[]): Promise<RoundView[][]> {
  const tableIds = queries.map(({ tableId }) => tableId);
  const limits = queries.map(({ limit }) => limit);
  const rounds = await db.query(selectResults, tableIds, limits);
  const byOrdinal = Map.groupBy(await loadRoundViews(db, rounds), (_view, index) => rounds[index]?.ordinal);
  return queries.map((_query, index) => byOrdinal.get(index + 1) ?? []);
}
