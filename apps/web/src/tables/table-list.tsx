import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import { request } from '../api/client.js';
import { sendCommand } from '../api/commands.js';
import { useAction, useAsyncData, usePollCounter } from '../api/hooks.js';
import { fetchPages } from '../api/pagination.js';
import { useGame } from '../games/descriptor.js';
import { Dialog, Heading, LoadingState, ErrorMessage } from '../ui/components.js';
import { type TableSummary, TABLE_PAGE_SIZE, type TableView } from './api.js';
import { OWN_TABLE_ID, getTablePath } from './links.js';
import { TableLink } from './summary.js';
import type { TableGame } from './table.js';

export interface TableContext<View, Rules> {
  readonly game: TableGame<View, Rules>;
  readonly room: string;
  readonly roomName: string;
  readonly rules: Rules;
}

/** Lists a game's shared tables in a room, with controls to open a new one. */
export function TableList<View extends TableView, Rules>({
  game,
  room,
  roomName,
  rules,
}: TableContext<View, Rules>): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorMessage } = useAction();
  const [pageCount, setPageCount] = useState(1);
  const fetchTables = (): Promise<TableSummary[]> =>
    fetchPages(async (after) => {
      const { tables } = await request(game.documents.list, { room, after });
      return { items: tables, next: tables[TABLE_PAGE_SIZE - 1]?.id ?? null };
    }, pageCount);
  const tableList = useAsyncData(fetchTables, [room], [pageCount, usePollCounter(4_000)]);
  const open = (seating: { buyIn: number } | { isPrivate: false }): void =>
    run(async () => {
      const { id } = await sendCommand(game.documents.open, { room, ...seating });
      route(getTablePath({ room, game: game.id, id }));
    });
  const { name, Art } = useGame();
  return (
    <>
      <Heading title={name} lead={roomName}>
        <Dialog title="Rules and odds">
          <game.RulesPanel rules={rules} />
        </Dialog>
      </Heading>
      <div class="columns">
        <section class="panel stack">
          <div class={`art art-${game.id}`} aria-hidden="true">
            <Art />
          </div>
          <h2>Start a table</h2>
          {game.BuyIn ? (
            <game.BuyIn rules={rules} label="Open a shared table" isBusy={isBusy} onBuy={(buyIn) => open({ buyIn })} />
          ) : (
            <>
              <p class="muted">Alone, you set the pace. A shared table keeps a clock, and anyone can join it.</p>
              <a class="button primary" href={getTablePath({ room, game: game.id, id: OWN_TABLE_ID })}>
                Play alone
              </a>
              <button disabled={isBusy} onClick={() => open({ isPrivate: false })}>
                Open a shared table
              </button>
            </>
          )}
          <ErrorMessage>{errorMessage}</ErrorMessage>
        </section>
        <section class="panel stack">
          <h2>Shared tables</h2>
          {tableList.data ? (
            tableList.data.map((table, index) => (
              <TableLink key={table.id} table={table} title={`Table ${index + 1}`} />
            ))
          ) : (
            <LoadingState {...tableList} />
          )}
          {tableList.data?.length === pageCount * TABLE_PAGE_SIZE && (
            <button onClick={() => setPageCount(pageCount + 1)}>More tables</button>
          )}
        </section>
      </div>
      {game.HandHistoryList && <game.HandHistoryList />}
    </>
  );
}
