import { indexByKey, assertDefined } from '#core/common';
import { type Queryable, type Transaction } from '#platform/database';
import type { WorkflowScheduler } from '#platform/scheduler';
import { appendEvent } from '#platform/events';
import type { RulesVersion } from '#domain/rooms';
import {
  openRound,
  readRounds,
  createSeed,
  readSeeds,
  type Seed,
  type RoundView,
  toRoundView,
  type SeededRound,
} from '#domain/wagering';
import { lockPacedTable, type PacedTable } from './paced-table.js';
import { getDrawGame, createRoundTask, findPace } from './pacing.js';
import { type TablePhase, PacedTableEntity } from './paced-table.entity.js';

/** A table whose players share each round. Its lock also guards its round and seeds. */
export interface SharedTable {
  readonly table: PacedTable;
  /** Null while the table is idle. */
  current: SeededRound | null;
  nextSeed: Seed;
}

/** A table's public state: its snapshot, and the payload of each of its events. */
export interface SharedTableState {
  readonly phase: TablePhase;
  readonly deadline: number | null;
  /** In the event that makes a table idle, the round that has just closed. */
  readonly round: RoundView | null;
  readonly nextCommitment: string;
}

export async function loadSharedTables(db: Queryable, tables: readonly PacedTable[]): Promise<SharedTable[]> {
  const getNextSeedId = ({ id, nextSeedId }: PacedTable): string =>
    assertDefined(nextSeedId, `nextSeedId of tableId=${id}`);
  const roundIds = tables.flatMap(({ roundId }) => roundId ?? []);
  const rounds = roundIds.length > 0 ? await readRounds(db, roundIds) : [];
  const seeds = await readSeeds(db, [...tables.map(getNextSeedId), ...rounds.map(({ seedId }) => seedId)]);
  const roundsByTable = indexByKey(rounds, ({ tableId }) => tableId);
  return tables.map((table) => {
    const round = roundsByTable.get(table.id);
    const current = round
      ? { round, seed: assertDefined(seeds.get(round.seedId), `seed of roundId=${round.id}`) }
      : null;
    return {
      table,
      current,
      nextSeed: assertDefined(seeds.get(getNextSeedId(table)), `next seed of tableId=${table.id}`),
    };
  });
}

export async function loadSharedTable(db: Queryable, table: PacedTable): Promise<SharedTable> {
  return assertDefined((await loadSharedTables(db, [table]))[0], `shared table for tableId=${table.id}`);
}

export async function lockSharedTable(tx: Transaction, roomId: string, game: string): Promise<SharedTable> {
  return loadSharedTable(tx, await lockPacedTable(tx, roomId, game));
}

export function toSharedTableState({ table: { phase }, current, nextSeed }: SharedTable): SharedTableState {
  const round = current && toRoundView(current.round, current.seed);
  const deadlines = {
    IDLE: null,
    BETTING: round?.closesAt,
    DRAWING: null,
    RESULT: round?.resultEndsAt,
    RENEWAL: round?.renewsAt,
  };
  return { phase, deadline: deadlines[phase] ?? null, round, nextCommitment: nextSeed.commitment };
}

export function enterPhase(tx: Transaction, shared: SharedTable, phase: TablePhase): void {
  const { table } = shared;
  tx.update(PacedTableEntity, table, { phase, lastEvent: table.lastEvent + 1 });
  appendEvent(tx, table.id, table.lastEvent, toSharedTableState(shared));
  if (phase === 'IDLE') shared.current = null;
  if (phase === 'IDLE' && table.mode === 'DRAINING') tx.update(PacedTableEntity, table, { mode: 'CLOSED' });
  tx.update(PacedTableEntity, table, { roundId: shared.current?.round.id ?? null, nextSeedId: shared.nextSeed.id });
}

/** The round takes the seed whose commitment the table has been showing. */
export function openSharedRound(
  tx: Transaction,
  workflows: WorkflowScheduler,
  shared: SharedTable,
  room: RulesVersion,
): SeededRound {
  const { table, nextSeed: seed } = shared;
  const closesAt =
    tx.now + assertDefined(findPace(room, getDrawGame(table)), `pace for roomId=${room.roomId}`).bettingWindowMs;
  const round = openRound(tx, { game: table.game, room, seed, tableId: table.id, closesAt });
  shared.current = { round, seed };
  shared.nextSeed = createSeed(tx);
  enterPhase(tx, shared, 'BETTING');
  workflows.scheduleAndStart(tx, createRoundTask(round, closesAt));
  return shared.current;
}
