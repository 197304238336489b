import { assert, assertDefined, quoteText, Refusal } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { findGame, type TableGame } from '#core/games';
import { type GameTableEntity } from './game-table.entity.js';

export type Table = GameTableEntity;

const BY_IDS = 'SELECT * FROM game_tables WHERE id = ANY($1)';
const selectTables = sql<Table, [ids: readonly string[]]>(BY_IDS);
const lockTablesById = sql<Table, [ids: readonly string[]]>(`${BY_IDS} ORDER BY id FOR NO KEY UPDATE`);
const tryLockTablesById = sql<Table, [ids: readonly string[]]>(`${BY_IDS} FOR NO KEY UPDATE SKIP LOCKED`);

export const createUnknownTableRefusal = (id: string): Refusal =>
  new Refusal('NOT_FOUND', `There is no table ${quoteText(id)}.`);

export function getTableGame(id: string): TableGame {
  const game = assertDefined(findGame(id), `the game ${id}`);
  assert(game.shape === 'table', `${id} is a table game`);
  return game;
}

/** A private table does not exist for anyone but its owner. */
export function isVisibleTo(table: Table, game: TableGame, playerId: string | null): boolean {
  return table.game === game.id && (table.ownerId === null || table.ownerId === playerId);
}

/** Does not insert the row. */
export function createTable(
  values: Pick<Table, 'id' | 'roomId' | 'game' | 'ownerId' | 'rulesVersion'> & Partial<Table>,
): Table {
  return {
    isDefault: false,
    mode: 'OPEN',
    revision: 0,
    lastEvent: 0,
    deadline: null,
    nextCheckAt: null,
    button: null,
    nextSeedId: null,
    roundId: null,
    roundState: null,
    oldestUnrevealedAt: null,
    closedAt: null,
    ...values,
  };
}

export function readTables(db: Queryable, ids: readonly string[]): Promise<Table[]> {
  return db.query(selectTables, ids);
}

/** A table's lock also guards its seats, its round and its seeds. */
export function lockTables(tx: Transaction, ids: readonly string[]): Promise<Table[]> {
  return tx.query(lockTablesById, ids);
}

/** Skips tables that another transaction has locked. */
export function tryLockTables(tx: Transaction, ids: readonly string[]): Promise<Table[]> {
  return tx.query(tryLockTablesById, ids);
}

/** One workflow runs all of a table's rounds. */
export const getTableWorkflowId = (game: string, roomId: string, tableId: string): string =>
  `${game}/${roomId}/${tableId}`;
