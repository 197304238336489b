import type { VNode } from 'preact';
import { type Document, graphql } from '../api/graphql.js';
import { useQuery, usePollCounter } from '../api/hooks.js';
import { getGameName, GAMES } from '../games/registry.js';
import { MY_TABLES, SUMMARY, type TableSummary } from '../tables/api.js';
import { getTablePath } from '../tables/links.js';
import { TableLink } from '../tables/summary.js';

const selections = GAMES.flatMap(({ sharedTablesField }) => sharedTablesField ?? [])
  .toSorted()
  .map((field) => `${field}(room: $room, first: 6) { ...SummaryFields }`);
const query: string = `query LiveTables($room: ID!) { ${selections.join(' ')} }`;
const TABLES = graphql(query, [SUMMARY]) as unknown as Document<Record<string, TableSummary[]>, { room: string }>;

const POLL_INTERVAL_MS = 5_000;

/** The room's occupied shared tables. */
export function LiveTables({ room }: { room: string }): VNode | null {
  const { data } = useQuery(TABLES, { room }, usePollCounter(POLL_INTERVAL_MS));
  const tables = Object.values(data ?? {})
    .flat()
    .filter(({ seats }) => seats.length > 0);
  if (tables.length === 0) return null;
  return (
    <div class="game-cards" role="group" aria-label="Live tables">
      {tables.map((table) => (
        <TableLink key={table.id} table={table} title={getGameName(table.game)} />
      ))}
    </div>
  );
}

/** Links to the tables where the player is seated. */
export function MySeats(): VNode | null {
  const tables = useQuery(MY_TABLES, {}, usePollCounter(POLL_INTERVAL_MS)).data?.myTables ?? [];
  if (tables.length === 0) return null;
  return (
    <div class="row my-seats" role="group" aria-label="Your seats">
      <span class="muted">Your seats</span>
      {tables.map((table) => (
        <a key={table.id} class="button" href={getTablePath(table)}>
          {getGameName(table.game)}
          {table.isPlaying && <span class="live on">in play</span>}
        </a>
      ))}
    </div>
  );
}
