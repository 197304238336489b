import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Database, type Transaction } from '#platform/database';
import { encodeCursor } from '#platform/events';
import type { DrawGame } from '#core/games';
import type { Player } from '#domain/players';
import { isRoomId, RoomService } from '#domain/rooms';
import {
  type TableMode,
  type RoundView,
  listRecentResults,
  listFirstBettors,
  type RecentResultsQuery,
} from '#domain/wagering';
import { findPacedTable, listPacedTables, type PacedTable } from './paced-table.js';
import { findPace } from './pacing.js';
import { loadSharedTables, toSharedTableState, type SharedTableState } from './shared-table.js';

export interface SharedTableSnapshot extends SharedTableState {
  readonly id: string;
  readonly room: string;
  readonly game: string;
  readonly mode: TableMode;
  readonly playerCount: number;
  readonly lastEvent: number;
  readonly cursor: string;
  readonly serverTime: number;
}

/** Public views of shared tables. The query count does not depend on the number of tables. */
@Injectable()
export class SharedTableViewService {
  private readonly resultsLoader = new DataLoader(
    (keys: readonly RecentResultsQuery[]) => listRecentResults(this.database, keys),
    {
      cache: false,
    },
  );
  private readonly bettorsLoader = new DataLoader(
    (roundIds: readonly string[]) => listFirstBettors(this.database, roundIds),
    {
      cache: false,
    },
  );

  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
  ) {}

  async findTable(roomId: string, game: DrawGame): Promise<PacedTable | undefined> {
    return isRoomId(roomId) ? findPacedTable(this.database, roomId, game.id) : undefined;
  }

  async getSnapshot(roomId: string, game: DrawGame): Promise<SharedTableSnapshot | undefined> {
    if (!isRoomId(roomId)) return undefined;
    return this.database.readSnapshot(async (tx) => {
      const table = await findPacedTable(tx, roomId, game.id);
      return table && (await this.createSnapshots(tx, game, [table]))[0];
    });
  }

  listSnapshots(game: DrawGame): Promise<SharedTableSnapshot[]> {
    return this.database.readSnapshot(async (tx) => this.createSnapshots(tx, game, await listPacedTables(tx, game.id)));
  }

  /** Newest first. */
  listRecentResults(tableId: string, limit: number): Promise<RoundView[]> {
    return this.resultsLoader.load({ tableId, limit });
  }

  /** The first players with a bet that was not cancelled. */
  listBettors(roundId: string): Promise<Player[]> {
    return this.bettorsLoader.load(roundId);
  }

  /** Omits an idle table whose game is disabled. */
  private async createSnapshots(
    tx: Transaction,
    game: DrawGame,
    tables: readonly PacedTable[],
  ): Promise<SharedTableSnapshot[]> {
    const roomIds = tables.map(({ roomId }) => roomId);
    const rooms = await this.rooms.loadCurrentRules(tx, roomIds);
    const isInUse = (table: PacedTable): boolean => {
      const room = rooms.find(table.roomId);
      return table.phase !== 'IDLE' || Boolean(room && findPace(room, game));
    };
    const inUse = await loadSharedTables(tx, tables.filter(isInUse));
    const serverTime = await tx.readClock();
    return inUse.map((shared) => {
      const { id, roomId: room, mode, lastEvent } = shared.table;
      const playerCount = shared.current?.round.playerCount ?? 0;
      const cursor = encodeCursor(id, lastEvent);
      return {
        ...toSharedTableState(shared),
        id,
        room,
        game: game.id,
        mode,
        playerCount,
        lastEvent,
        cursor,
        serverTime,
      };
    });
  }
}
