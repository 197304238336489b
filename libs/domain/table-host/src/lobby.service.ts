import { Inject, Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Database, createId, sql, type DatabaseSession } from '#platform/database';
import type { TableGame } from '#core/games';
import { findGameRules, requireGameRules, RoomService, type RulesVersion } from '#domain/rooms';
import { createSeed } from '#domain/wagering';
import { type SeatView, toSeatViews } from './table-snapshot.js';
import { readSeats } from './seat.js';
import { isGuest } from './seating.js';
import { tableConfig, type TableSettings } from './table.config.js';
import { createTable, type Table, getTableGame } from './table.js';
import { GameTableEntity } from './game-table.entity.js';

export type Admission = 'ANYONE' | 'GUESTS' | 'ACCOUNTS';

export interface TableSummary {
  readonly id: string;
  readonly game: string;
  readonly room: string;
  readonly isPrivate: boolean;
  readonly seatCount: number;
  readonly seats: readonly SeatView[];
  readonly admits: Admission;
  readonly isPlaying: boolean;
}

type TableListing = Pick<Table, 'id' | 'game' | 'roomId' | 'ownerId'> & Pick<TableSummary, 'isPlaying'>;

// Omits `round_state`, which is large.
const LISTING_COLUMNS = `game_tables.id, game, room_id, owner_id,
  coalesce((SELECT ended_at IS NULL FROM rounds WHERE rounds.id = round_id), false) AS is_playing`;
const OPEN_AND_SHARED = 'room_id = $1 AND game = $2 AND owner_id IS NULL AND closed_at IS NULL';
const selectShared = sql<TableListing, [roomId: string, game: string, afterId: string, limit: number]>(`
  SELECT ${LISTING_COLUMNS} FROM game_tables WHERE ${OPEN_AND_SHARED} AND id > $3 ORDER BY id LIMIT $4`);
const lockRoom = sql<never, [roomId: string]>('SELECT FROM rooms WHERE id = $1 FOR NO KEY UPDATE');
const selectPlayerTables = sql<TableListing, [playerId: string]>(`
  SELECT ${LISTING_COLUMNS} FROM seats JOIN game_tables ON game_tables.id = table_id
  WHERE player_id = $1 AND left_at IS NULL ORDER BY seats.id`);

const FIRST_ID = '00000000-0000-0000-0000-000000000000';

/** Lists tables, without their rounds. */
@Injectable()
export class LobbyService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    @Inject(tableConfig.KEY) private readonly settings: TableSettings,
  ) {}

  /** Oldest first. A room that offers the game always has one. */
  async listSharedTables(roomId: string, game: TableGame, limit: number, afterId = FIRST_ID): Promise<TableSummary[]> {
    const room = await this.rooms.getCurrentRules(this.database, roomId);
    const isEnabled = findGameRules(room, game) !== undefined;
    if (isEnabled) await this.ensureDefaultTable(room, game);
    const tables = await this.createSummaries(await this.database.query(selectShared, roomId, game.id, afterId, limit));
    return tables.filter(({ seats }) => isEnabled || seats.length > 0);
  }

  /** The tables where the player has a seat, in joining order. */
  async listPlayerTables(playerId: string): Promise<TableSummary[]> {
    return this.createSummaries(await this.database.query(selectPlayerTables, playerId));
  }

  private async ensureDefaultTable(room: RulesVersion, game: TableGame): Promise<void> {
    const { roomId, version: rulesVersion } = room;
    const exists = (db: DatabaseSession): Promise<boolean> =>
      db.getRepository(GameTableEntity).existsBy({ roomId, game: game.id, isDefault: true, closedAt: IsNull() });
    if (!game.getSeatingRules(requireGameRules(room, game)).allowsShared || (await exists(this.database))) return;
    await this.database.transaction(async (tx) => {
      await tx.query(lockRoom, roomId);
      if (await exists(tx)) return;
      const identity = { id: createId(), roomId, game: game.id, ownerId: null, isDefault: true };
      tx.insert(GameTableEntity, createTable({ ...identity, rulesVersion, nextSeedId: createSeed(tx).id }));
    });
  }

  private async createSummaries(tables: readonly TableListing[]): Promise<TableSummary[]> {
    const { database } = this;
    const seatsByTable = await readSeats(
      database,
      tables.map(({ id }) => id),
    );
    const rooms = await this.rooms.loadCurrentRules(
      database,
      tables.map(({ roomId }) => roomId),
    );
    return tables.map(({ id, game: gameId, roomId, ownerId, isPlaying }) => {
      const game = getTableGame(gameId);
      const seats = seatsByTable.get(id) ?? [];
      const room = rooms.find(roomId);
      const rules = room && findGameRules(room, game);
      const seating = rules === undefined ? undefined : game.getSeatingRules(rules);
      const isRestricted = this.settings.separatesGuests && seating?.buyIn && seats.length > 0;
      const restriction = seats.every(isGuest) ? 'GUESTS' : 'ACCOUNTS';
      return {
        id,
        game: gameId,
        room: roomId,
        isPrivate: ownerId !== null,
        seatCount: ownerId === null ? (seating?.seats ?? seats.length) : 1,
        seats: toSeatViews(seats),
        admits: isRestricted ? restriction : 'ANYONE',
        isPlaying,
      };
    });
  }
}
