import { assertDefined } from '#core/common';
import { createId, sql, type Transaction, type DatabaseSession } from '#platform/database';
import type { DrawGame } from '#core/games';
import { createSeed } from '#domain/wagering';
import { PacedTableEntity } from './paced-table.entity.js';

export type PacedTable = PacedTableEntity;

const lockByRoomAndGame = sql<PacedTable, [roomId: string, game: string]>(`
  SELECT * FROM paced_tables WHERE room_id = $1 AND game = $2 FOR NO KEY UPDATE`);
const lockById = sql<PacedTable, [id: string]>('SELECT * FROM paced_tables WHERE id = $1 FOR NO KEY UPDATE');

export async function findPacedTable(
  db: DatabaseSession,
  roomId: string,
  game: string,
): Promise<PacedTable | undefined> {
  return (await db.getRepository(PacedTableEntity).findOneBy({ roomId, game })) ?? undefined;
}

export function listPacedTables(db: DatabaseSession, game: string): Promise<PacedTable[]> {
  return db.getRepository(PacedTableEntity).find({ where: { game }, order: { roomId: 'ASC' } });
}

/** The caller must hold the lock on the room. */
export async function ensurePacedTable(tx: Transaction, roomId: string, game: DrawGame): Promise<void> {
  if (await findPacedTable(tx, roomId, game.id)) return;
  const nextSeedId = game.sharesRounds ? createSeed(tx).id : null;
  const initialState = { mode: 'OPEN', phase: 'IDLE', roundId: null, lastEvent: 0 } as const;
  tx.insert(PacedTableEntity, { id: createId(), roomId, game: game.id, nextSeedId, ...initialState });
}

export async function lockPacedTable(tx: Transaction, roomId: string, game: string): Promise<PacedTable> {
  return assertDefined((await tx.query(lockByRoomAndGame, roomId, game))[0], `${game} table for roomId=${roomId}`);
}

export async function lockPacedTableById(tx: Transaction, id: string): Promise<PacedTable> {
  return assertDefined((await tx.query(lockById, id))[0], `paced table for id=${id}`);
}
