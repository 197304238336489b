import { Refusal } from '#core/common';
import { queryField, runQuery } from './api.js';
import { type Context, type Handler, sendInput } from './context.js';
import { formatEnumName } from './format.js';
import { TABLE_SUMMARY, type TableSummary, type TableView } from './fragments.js';
import { graphql } from './graphql.js';
import { createInputError } from './input.js';
import type { Message } from './message.js';
import type { TableAdapter, TableMutation } from './table-adapter.js';

const MY_TABLES = graphql(
  `
    query {
      me {
        id
      }
      myTables {
        ...TableSummary
      }
    }
  `,
  [TABLE_SUMMARY],
);

/** Queried for every command, so that play can continue from any process or client. */
export async function fetchMyTables({ api }: Context): Promise<TableSummary[]> {
  const { me, myTables } = await runQuery(api, MY_TABLES);
  return myTables.filter(({ seats }) =>
    seats.some(({ status, player }) => player.id === me.id && status !== 'LEAVING'),
  );
}

export async function watchTable<View extends TableView>(
  { api, notifier }: Context,
  adapter: TableAdapter<View>,
  id: string,
): Promise<View | undefined> {
  const view = await queryField(api, adapter.query, { id });
  if (view) notifier.watchTable(adapter, view);
  return view ?? undefined;
}

export async function findTable<View extends TableView>(
  context: Context,
  adapter: TableAdapter<View>,
): Promise<View | undefined> {
  const tables = (await fetchMyTables(context)).filter(({ game }) => game === adapter.gameId);
  const table = tables.find(({ id }) => id in context.seen) ?? tables.find(({ room }) => room === context.room);
  return table && watchTable(context, adapter, table.id);
}

/** Calls `sendBet` for the player's table, or for a new private one from `openMutation`. */
export async function betAtTable(
  context: Context,
  adapter: TableAdapter,
  openMutation: TableMutation<{ room: string }>,
  sendBet: (input: { table: string; stake: number }) => Promise<TableView>,
): Promise<Message> {
  const { room, requestId, notifier, amount: stake = 0 } = context;
  const view =
    (await findTable(context, adapter)) ??
    (await sendInput(context, openMutation, { room, requestId: `${requestId}/open` }));
  notifier.watchTable(adapter, view);
  return notifier.reportTable(adapter, await sendBet({ table: view.id, stake }));
}

/** `sendMove` gets the revision that the player last saw, so that the API refuses a late or repeated move. */
export function createMoveHandler(
  adapter: TableAdapter,
  sendMove: (context: Context, turn: { table: string; revision: number }, view: TableView) => Promise<TableView>,
): Handler {
  return async (context) => {
    const { seen, notifier } = context;
    const view = await findTable(context, adapter);
    if (!view)
      throw createInputError(
        `You are at no ${formatEnumName(adapter.gameId)} table. Start with "${adapter.startCommand}".`,
      );
    if (Object.keys(seen).length > 0 && !(view.id in seen)) {
      throw new Refusal('STALE_REVISION', `The move is for a table other than tableId=${view.id}.`);
    }
    return notifier.reportTable(
      adapter,
      await sendMove(context, { table: view.id, revision: seen[view.id] ?? view.revision }, view),
    );
  };
}

export async function leaveTable(context: Context, adapter: TableAdapter, table: string): Promise<string[]> {
  const view = await sendInput(context, adapter.leaveMutation, { table, requestId: `${context.requestId}/${table}` });
  return [`You leave the ${formatEnumName(adapter.gameId)} table.`, ...context.notifier.reportLeaving(view)];
}
