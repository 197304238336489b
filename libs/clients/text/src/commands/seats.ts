import { Refusal } from '#core/common';
import { isRefusal, queryField } from '../api.js';
import { type Commands, type Context, fetchWallet, type Handler } from '../context.js';
import { formatEnumName, formatGameList } from '../format.js';
import type { TableView } from '../fragments.js';
import type { SharedSeating } from '../game.js';
import { findGame, GAMES, getGame } from '../games/index.js';
import { createInputError } from '../input.js';
import { createMessage, type Message } from '../message.js';
import { formatBalance } from '../results.js';
import { fetchRules } from '../room-rules.js';
import { placeStake } from '../staking.js';
import { fetchMyTables, findTable, leaveTable, watchTable } from '../table-actions.js';
import type { TableAdapter } from '../table-adapter.js';

const SHARED_GAMES = formatGameList(
  GAMES.filter(({ seating }) => seating),
  'conjunction',
);
const BUY_IN_GAMES = formatGameList(
  GAMES.filter(({ seating }) => seating?.hasBuyIn),
  'disjunction',
);

/** The adapter of the command's game, or all adapters if it names none. */
const listAdapters = ({ game }: Context): TableAdapter[] =>
  (game ? [getGame(game)] : GAMES).flatMap(({ table }) => table ?? []);

export async function watchTables(context: Context, tableIds: readonly string[]): Promise<void> {
  for (const { id, game } of await fetchMyTables(context)) {
    const adapter = findGame(game)?.table;
    if (adapter && tableIds.includes(id)) await watchTable(context, adapter, id);
  }
}

/** Joins the fullest table that has a free seat, or opens a new one. */
async function takeSharedSeat(context: Context, seating: SharedSeating): Promise<TableView> {
  const tables = await queryField(context.api, seating.tablesQuery, { room: context.room });
  const candidates = tables.filter(({ seats, seatCount }) => seats.length < seatCount);
  for (const { id } of candidates.sort((a, b) => b.seats.length - a.seats.length)) {
    try {
      return await seating.joinTable(context, id);
    } catch (error) {
      if (!isRefusal(error, 'TABLE_FULL', 'TABLE_CLOSED', 'NOT_ALLOWED')) throw error;
    }
  }
  return seating.openTable(context);
}

const joinTable: Handler = async (context) => {
  const game = getGame(context.game);
  const { id, table, seating } = game;
  if (!table || !seating)
    throw createInputError(`Only ${SHARED_GAMES} have seats to join. See "rules ${formatEnumName(id)}".`);
  return placeStake(context, game, async () => {
    if (await findTable(context, table))
      throw createInputError(`You are at a ${id} table already. Type "leave ${id}" first.`);
    // The rules include the notice that a player must see before buying in.
    if (seating.hasBuyIn && !context.amount) return createMessage(...(await fetchRules(context, game)).lines);
    if (!seating.hasBuyIn && context.amount)
      throw createInputError(`Only ${BUY_IN_GAMES} has a buy-in. Type "join ${id}".`);
    const message = context.notifier.reportTable(table, await takeSharedSeat(context, seating));
    const notice = seating.hasBuyIn ? (await fetchRules(context, game)).notice : undefined;
    return {
      ...message,
      lines: [`You sit down at a shared ${id} table.`, ...(notice ? [notice] : []), ...message.lines],
    };
  });
};

const showTables: Handler = async (context) => {
  const messages: Message[] = [];
  for (const adapter of listAdapters(context)) {
    const view = await findTable(context, adapter);
    if (view) messages.push(context.notifier.reportTable(adapter, view));
  }
  if (messages.length === 0) return createMessage('You are at no such table. Type "rules" for the games here.');
  return { ...messages.at(-1), lines: messages.flatMap(({ lines }) => lines) };
};

const leaveTables: Handler = async (context) => {
  const lines: string[] = [];
  for (const adapter of listAdapters(context)) {
    const view = await findTable(context, adapter);
    if (view) lines.push(...(await leaveTable(context, adapter, view.id)));
  }
  if (lines.length === 0) throw new Refusal('NOT_SEATED', 'You have no such table to leave.');
  return createMessage(...lines, formatBalance(await fetchWallet(context)));
};

export const SEAT_COMMANDS: Commands = {
  join: {
    parameters: 'GAME [CHIPS]',
    description: `sit at a shared table, with a buy-in for ${BUY_IN_GAMES}`,
    execute: joinTable,
  },
  look: { parameters: '[GAME]', description: 'show your table again', execute: showTables },
  leave: { parameters: '[GAME]', description: 'leave your tables, which play out what stands', execute: leaveTables },
};
