import { IsNull } from 'typeorm';
import { type Queryable, sql, type Transaction, type DatabaseSession } from '#platform/database';
import type { Account } from '#domain/players';
import { SeatEntity } from './seat.entity.js';

export type Seat = SeatEntity & Pick<Account, 'name' | 'kind' | 'suspended'>;

/** A player who is requesting a seat. */
export interface JoiningPlayer extends Account {
  seatCount: number;
}

const selectSeats = sql<Seat, [tableIds: readonly string[]]>(`
  SELECT seats.*, name, kind, suspended FROM seats JOIN players ON players.id = player_id
  WHERE table_id = ANY($1) AND left_at IS NULL`);
const selectJoiningPlayers = sql<JoiningPlayer, [playerIds: readonly string[]]>(`
  SELECT id, name, kind, suspended,
    (SELECT count(*) FROM seats WHERE player_id = players.id AND left_at IS NULL) AS seat_count
  FROM players WHERE id = ANY($1)`);

/** By table. */
export async function readSeats(db: Queryable, tableIds: readonly string[]): Promise<Map<string, Seat[]>> {
  return Map.groupBy(await db.query(selectSeats, tableIds), ({ tableId }) => tableId);
}

export async function listSeatedTableIds(db: DatabaseSession, playerId: string): Promise<string[]> {
  const seats = await db.getRepository(SeatEntity).findBy({ playerId, leftAt: IsNull() });
  return seats.map(({ tableId }) => tableId);
}

/** Call after locking the players' wallets, which guard the seat counts. */
export async function readJoiningPlayers(tx: Transaction, playerIds: readonly string[]): Promise<JoiningPlayer[]> {
  return playerIds.length > 0 ? tx.query(selectJoiningPlayers, playerIds) : [];
}
