import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import { LRUCache } from 'lru-cache';
import { assert, deduplicate, indexByKey, assertDefined } from '#core/common';
import { Database, type RequestHandler, isId, LOCKED, TransactionBatcher, type Transaction } from '#platform/database';
import { WorkflowHealthMonitor, WorkflowScheduler } from '#platform/scheduler';
import type { TableGame } from '#core/games';
import { tryLockWallets, lockWallets, type IdempotentRequest, readWallets, IdempotencyStore } from '#domain/ledger';
import { RoomService } from '#domain/rooms';
import { type BetsRef, createBetsRef, requestQueueConfig } from '#domain/wagering';
import type { TableChange } from './table-snapshot.js';
import { loadLockedTables, readBettorIds, listSeatedPlayerIds } from './table-loader.js';
import { type OpenTableOptions, openTable } from './open-table.js';
import { type JoiningPlayer, readJoiningPlayers, readSeats } from './seat.js';
import { tableConfig, type TableSettings } from './table.config.js';
import type { LockedTable, TableContext } from './locked-table.js';
import { isVisibleTo, tryLockTables, lockTables, createUnknownTableRefusal, readTables } from './table.js';
import { applyTableChange, rescheduleIfEarlier } from './table-deadlines.js';
import { type TimedSnapshot, type PlacedBet } from './table-view.js';
import { requireExpiredSeatWallets, WalletsNotLockedError } from './wallet-locks.js';

/** A player's command at a table. */
export interface TableCommand {
  readonly request: IdempotentRequest;
  readonly game: TableGame;
  readonly change: TableChange;
  /** The id of a table, or the table to open. */
  readonly target: string | OpenTableOptions;
  /** Throws any Refusal before its first write. `joiningPlayer` is set for a command that takes a seat. */
  readonly run?: (lockedTable: LockedTable, joiningPlayer: JoiningPlayer | undefined) => void;
}

/** The idempotency result of a command: the event that it caused, and any bets that it placed. */
export interface CommandRecord extends Partial<BetsRef> {
  readonly tableId: string;
  readonly event: number;
}

/** The table after the command, or a reference to the original result if the command is a repeat. */
export type CommandResponse = TimedSnapshot | CommandRecord;

interface PendingCommand {
  readonly command: TableCommand;
  /** The players whose wallets to lock: the sender, and any that an earlier attempt required. */
  readonly walletIds: Set<string>;
}

/** The command's rows are contended, and it has a slot in its table's blocking lane. */
const MUST_BLOCK = Symbol('must block');

type CommandOutcome = CommandResponse | typeof MUST_BLOCK;

/** A blocking lane holds a pool connection while it waits. Commands at further tables poll for their locks. */
const MAX_BLOCKING_LANES = 3;

/** Every command reads all of its round's bets, so tables with more than this get a lane apart from the rest. */
const LONG_ROUND_BET_COUNT = 100;

function copyBet({ playerId, position, selection, stake, status, returned }: PlacedBet): PlacedBet {
  return { playerId, position, selection, stake, status, returned };
}

/** Locks and loads tables for every writer. */
@Injectable()
export class TableHost {
  /** Skips locked rows. One lane for the tables with long rounds, and one for all others. */
  private readonly nonBlocking: TransactionBatcher<PendingCommand, CommandOutcome>;
  /** One lane for each contended table, which waits for its locks and so cannot starve. */
  private readonly blocking: TransactionBatcher<PendingCommand, CommandOutcome>;
  /** By table id. */
  private readonly blockingCommands = new Map<TableCommand['target'], Set<PendingCommand>>();
  /** Ids of the tables that had a long round when this process last loaded them. */
  private readonly longRoundTables = new LRUCache<TableCommand['target'], true>({ max: 10_000 });

  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    private readonly workflows: WorkflowScheduler,
    private readonly health: WorkflowHealthMonitor,
    @Inject(tableConfig.KEY) private readonly settings: TableSettings,
    @Inject(requestQueueConfig.KEY) { maxQueuedRequests }: ConfigType<typeof requestQueueConfig>,
  ) {
    this.nonBlocking = new TransactionBatcher(database, {
      prepare: (tx, batch) => this.prepareBatch(tx, batch, false),
      getQueueKey: ({ command }) => (this.longRoundTables.has(command.target) ? 'long rounds' : 'tables'),
      maxQueuedRequests,
    });
    this.blocking = new TransactionBatcher(database, {
      prepare: (tx, batch) => this.prepareBatch(tx, batch, true),
      getQueueKey: ({ command }) => command.target as string,
      maxQueuedRequests,
    });
  }

  /** Concurrent commands share a transaction (group commit), whatever their tables. */
  async submit(command: TableCommand): Promise<CommandResponse> {
    const pending = { command, walletIds: new Set([command.request.playerId]) };
    try {
      let outcome = await this.nonBlocking.submit(pending);
      while (outcome === MUST_BLOCK) outcome = await this.blocking.submit(pending);
      return outcome;
    } finally {
      this.releaseBlockingSlot(pending);
    }
  }

  /** Runs `work` in its own transaction. It waits for its locks, so that players cannot starve timers and operators. */
  withTableLock<T>(tableId: string, work: (lockedTable: LockedTable | undefined) => Promise<T>): Promise<T> {
    return this.database.transaction(async (tx) => {
      const [table] = isId(tableId) ? await lockTables(tx, [tableId]) : [];
      if (!table) return work(undefined);
      const seats = await readSeats(tx, [tableId]);
      const wallets = await lockWallets(tx, [...listSeatedPlayerIds(seats), ...(await readBettorIds(tx, table))]);
      const rooms = await this.rooms.loadCurrentRules(tx, [table.roomId]);
      const context = this.createContext({ tx, wallets, unlockedWallets: new Map(), rooms });
      const { lockedTables } = await loadLockedTables(context, this.rooms, { tables: [table], seats, openerIds: [] });
      await tx.readClock();
      return work(lockedTables.get(tableId));
    });
  }

  private createContext(loaded: Omit<TableContext, 'settings' | 'workflows' | 'health'>): TableContext {
    const { settings, workflows, health } = this;
    return { settings, workflows, health, ...loaded };
  }

  private acquireBlockingSlot(pending: PendingCommand): boolean {
    const { blockingCommands } = this;
    const { target } = pending.command;
    if (!blockingCommands.has(target) && blockingCommands.size >= MAX_BLOCKING_LANES) return false;
    blockingCommands.getOrInsertComputed(target, () => new Set()).add(pending);
    return true;
  }

  private releaseBlockingSlot(pending: PendingCommand): void {
    const { target } = pending.command;
    const lane = this.blockingCommands.get(target);
    if (lane?.delete(pending) && lane.size === 0) this.blockingCommands.delete(target);
  }

  private async prepareBatch(
    tx: Transaction,
    batch: readonly PendingCommand[],
    isBlocking: boolean,
  ): Promise<RequestHandler<PendingCommand, CommandOutcome>> {
    const commands = batch.map(({ command }) => command);
    const tableIds = deduplicate(
      commands.flatMap(({ target }) => (typeof target === 'string' && isId(target) ? [target] : [])),
    );
    const openings = commands.flatMap(({ target }) => (typeof target === 'string' ? [] : [target]));
    const [tables, seats] = await Promise.all([
      (isBlocking ? lockTables : tryLockTables)(tx, tableIds),
      readSeats(tx, tableIds),
    ]);
    const existing = indexByKey(
      tables.length < tableIds.length ? await readTables(tx, tableIds) : tables,
      ({ id }) => id,
    );
    const requests = commands.map(({ request }) => request);
    const joiningPlayerIds = commands.flatMap(({ change: kind, request }) =>
      kind === 'JOINED' ? [request.playerId] : [],
    );
    const roomIds = [...tables, ...openings].map(({ roomId }) => roomId);
    const sharedSeats = tables.flatMap(({ id, ownerId }) => (ownerId === null ? (seats.get(id) ?? []) : []));
    const [wallets, unlockedWallets, idempotencyStore, joiningPlayers, rooms] = await Promise.all([
      (isBlocking ? lockWallets : tryLockWallets)(tx, deduplicate(batch.flatMap(({ walletIds }) => [...walletIds]))),
      readWallets(tx, deduplicate(sharedSeats.map(({ playerId }) => playerId))),
      IdempotencyStore.load<CommandRecord>(tx, requests),
      readJoiningPlayers(tx, joiningPlayerIds),
      this.rooms.loadCurrentRules(tx, roomIds),
    ]);
    const joiningPlayersById = indexByKey(joiningPlayers, ({ id }) => id);
    const context = this.createContext({ tx, wallets, unlockedWallets, rooms });
    const openerIds = openings.flatMap(({ ownerId }) => ownerId ?? []);
    const { lockedTables, activeSeeds } = await loadLockedTables(context, this.rooms, { tables, seats, openerIds });
    for (const [tableId, { runningRound }] of lockedTables) {
      if ((runningRound?.bets.length ?? 0) > LONG_ROUND_BET_COUNT) this.longRoundTables.set(tableId, true);
      else this.longRoundTables.delete(tableId);
    }
    await tx.readClock();

    const executeCommand: RequestHandler<TableCommand, CommandResponse> = ({
      request,
      game,
      change: kind,
      target,
      run,
    }) => {
      const { playerId } = request;
      if (!wallets.has(playerId)) return LOCKED;
      const previousResult = idempotencyStore.findPreviousResult(request);
      if (previousResult) return previousResult;

      const joiningPlayer = joiningPlayersById.get(playerId);
      let lockedTable: LockedTable | undefined;
      if (typeof target === 'string') {
        const table = existing.get(target);
        if (!table || !isVisibleTo(table, game, playerId)) throw createUnknownTableRefusal(target);
        lockedTable = lockedTables.get(target);
        if (!lockedTable) return LOCKED;
        requireExpiredSeatWallets(lockedTable);
      } else {
        lockedTable = openTable(
          context,
          game,
          target,
          assertDefined(joiningPlayer, `joining player for playerId=${playerId}`),
          activeSeeds.get(target.ownerId),
        );
      }
      return this.applyCommand(lockedTable, idempotencyStore, request, kind, (ready) => run?.(ready, joiningPlayer));
    };

    return (pending) => {
      const { command, walletIds } = pending;
      const changeCount = tx.changeCount;
      try {
        const response = executeCommand(command);
        if (response !== LOCKED) return response;
      } catch (error) {
        if (!(error instanceof WalletsNotLockedError)) throw error;
        assert(tx.changeCount === changeCount, 'a command requires its wallets before its first write');
        for (const playerId of error.playerIds) walletIds.add(playerId);
      }
      // Only its owner contends for a private table, so polling there is fair.
      const isShared = typeof command.target === 'string' && existing.get(command.target)?.ownerId === null;
      return isShared && !isBlocking && this.acquireBlockingSlot(pending) ? MUST_BLOCK : LOCKED;
    };
  }

  private applyCommand(
    lockedTable: LockedTable,
    idempotencyStore: IdempotencyStore<CommandRecord>,
    request: IdempotentRequest,
    kind: TableChange,
    run: (lockedTable: LockedTable) => void,
  ): TimedSnapshot {
    const { table, tx } = lockedTable;
    const snapshot = applyTableChange(lockedTable, kind, () => run(lockedTable));
    rescheduleIfEarlier(lockedTable);
    const { loadedRound } = lockedTable;
    const playerBets = (loadedRound?.bets ?? []).filter(({ playerId }) => playerId === request.playerId);
    const placed = playerBets.filter(({ requestId }) => requestId === request.requestId);
    const ref = loadedRound && placed.length > 0 ? createBetsRef(loadedRound.round.id, placed) : {};
    idempotencyStore.recordResult(request, { tableId: table.id, event: snapshot.number, ...ref });
    // Copied, since a later command in this transaction may settle them.
    const replayedRound = loadedRound ? { state: loadedRound.state, bets: playerBets.map(copyBet) } : undefined;
    return { table, snapshot, at: tx.now, replayedRound };
  }
}
