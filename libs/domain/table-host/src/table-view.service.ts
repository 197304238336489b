import { Injectable } from '@nestjs/common';
import { assertDefined } from '#core/common';
import { Database, isId, sql } from '#platform/database';
import type { StoredEvent } from '#platform/events';
import type { TableGame } from '#core/games';
import { readWallet } from '#domain/ledger';
import { findGameRules, requireGameRules, RoomService } from '#domain/rooms';
import { readActiveSeeds, readSeed } from '#domain/wagering';
import { type TableSnapshot, createSnapshot } from './table-snapshot.js';
import type { CommandRecord } from './table-host.js';
import { RoundReplayService } from './round-replay.service.js';
import { readSeats } from './seat.js';
import { isVisibleTo, readTables, type Table } from './table.js';
import { type TimedSnapshot, type TableView, toTableView } from './table-view.js';

export type GameWithView<View> = TableGame<unknown, unknown, unknown, View>;

const selectEvent = sql<StoredEvent<TableSnapshot>, [stream: string, number: number]>(
  'SELECT * FROM events WHERE stream = $1 AND number = $2',
);

/** Renders a table for one viewer, currently or as of an event or command. A null `playerId` is a spectator. */
@Injectable()
export class TableViewService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    private readonly replays: RoundReplayService,
  ) {}

  /** Undefined if there is no such table for this viewer. */
  async findTable(
    game: TableGame,
    id: string,
    playerId: string | null,
  ): Promise<(TimedSnapshot['table'] & Pick<Table, 'lastEvent'>) | undefined> {
    const [table] = isId(id) ? await readTables(this.database, [id]) : [];
    if (!table || !isVisibleTo(table, game, playerId)) return undefined;
    return { id, roomId: table.roomId, ownerId: table.ownerId, lastEvent: table.lastEvent };
  }

  async getCurrentView<View>(
    game: GameWithView<View>,
    id: string,
    playerId: string | null,
  ): Promise<TableView<View> | undefined> {
    if (!isId(id)) return undefined;
    const timedSnapshot = await this.database.readSnapshot(async (tx): Promise<TimedSnapshot | undefined> => {
      const [table] = await readTables(tx, [id]);
      if (!table || !isVisibleTo(table, game, playerId)) return undefined;
      const room = (await this.rooms.loadCurrentRules(tx, [table.roomId])).find(table.roomId);
      const isPlayable = room !== undefined && findGameRules(room, game) !== undefined;
      if (isPlayable) table.rulesVersion = room.version;
      const { nextSeedId, ownerId } = table;
      const nextSeed = nextSeedId
        ? await readSeed(tx, nextSeedId)
        : (await readActiveSeeds(tx, [ownerId ?? ''])).get(ownerId);
      const snapshot = createSnapshot(table, {
        change: null,
        now: await tx.readClock(),
        isPlayable,
        nextCommitment: assertDefined(nextSeed, `next seed of tableId=${id}`).commitment,
        seats: (await readSeats(tx, [id])).get(id) ?? [],
        wallets: playerId === null ? [] : [await readWallet(tx, playerId)],
      });
      return { table, snapshot, at: tx.now };
    });
    return timedSnapshot && this.renderView(game, timedSnapshot, playerId);
  }

  /**
   * The command's original response, or the current view if its event has been pruned.
   * Undefined if the table has been pruned.
   */
  async getRepeatedResponse<View>(
    game: GameWithView<View>,
    { tableId, event }: CommandRecord,
    playerId: string,
  ): Promise<TableView<View> | undefined> {
    const table = await this.findTable(game, tableId, playerId);
    if (!table) return undefined;
    const [stored] = await this.database.query(selectEvent, tableId, event);
    if (stored) return this.renderView(game, { table, snapshot: stored.payload, at: stored.at }, playerId);
    return this.getCurrentView(game, tableId, playerId);
  }

  async renderView<View>(
    game: GameWithView<View>,
    timedSnapshot: TimedSnapshot,
    playerId: string | null,
  ): Promise<TableView<View>> {
    const { table, snapshot, replayedRound } = timedSnapshot;
    const loadRules = async (version: number): Promise<unknown> =>
      requireGameRules(await this.rooms.getRulesVersion(this.database, table.roomId, version), game);
    const round = snapshot.round && {
      ...(replayedRound ?? (await this.replays.replayRound(snapshot.round, playerId))),
      rules: await loadRules(snapshot.round.rulesVersion),
    };
    return toTableView(
      timedSnapshot,
      { game, rules: await loadRules(snapshot.rulesVersion), round: round ?? undefined },
      playerId,
    );
  }
}
