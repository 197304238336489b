import { deduplicate, indexByKey, assertDefined, Refusal } from '#core/common';
import type { Transaction } from '#platform/database';
import type { RoomService, RulesVersion } from '#domain/rooms';
import {
  listRoundBets,
  readActiveSeeds,
  readRounds,
  readSeeds,
  type Round,
  type Seed,
  listBettorIds,
} from '#domain/wagering';
import type { Seat } from './seat.js';
import { type LoadedRound, LockedTable, type TableContext } from './locked-table.js';
import type { Table } from './table.js';

export interface LoadedTables {
  readonly lockedTables: Map<string, LockedTable>;
  /** By player. One object serves all of a player's private tables, so they share its nonces. */
  readonly activeSeeds: ReadonlyMap<string | null, Seed>;
}

export function listSeatedPlayerIds(seats: ReadonlyMap<string, readonly Seat[]>): string[] {
  return [...seats.values()].flat().map(({ playerId }) => playerId);
}

/** The bettors of a shared table's running round. A player whose bets have settled may no longer have a seat. */
export async function readBettorIds(tx: Transaction, { ownerId, roundState }: Table): Promise<string[]> {
  if (ownerId !== null || roundState?.round.status !== 'OPEN') return [];
  return listBettorIds(tx, roundState.round.id);
}

async function loadRoundRules(tx: Transaction, rooms: RoomService, round: Round): Promise<RulesVersion | Refusal> {
  try {
    return await rooms.getRulesVersion(tx, round.roomId, round.rulesVersion);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Reads the rounds, bets and seeds of any number of locked tables in at most four queries. */
export async function loadLockedTables(
  context: TableContext,
  rooms: RoomService,
  { tables, seats, openerIds }: { tables: readonly Table[]; seats: ReadonlyMap<string, Seat[]>; openerIds: string[] },
): Promise<LoadedTables> {
  const { tx } = context;
  const roundIds = tables.flatMap(({ roundState }) =>
    roundState?.round.status === 'OPEN' ? [roundState.round.id] : [],
  );
  const ownerIds = deduplicate([...openerIds, ...tables.flatMap(({ ownerId }) => ownerId ?? [])]);
  const [rounds, allBets, activeSeeds] = await Promise.all([
    roundIds.length > 0 ? readRounds(tx, roundIds) : [],
    roundIds.length > 0 ? listRoundBets(tx, roundIds) : [],
    ownerIds.length > 0 ? readActiveSeeds(tx, ownerIds) : new Map<string, Seed>(),
  ]);
  const bets = Map.groupBy(allBets, ({ roundId }) => roundId);
  const sharedSeedIds = [
    ...tables.flatMap(({ nextSeedId }) => nextSeedId ?? []),
    ...rounds.flatMap(({ playerId, seedId }) => (playerId === null ? [seedId] : [])),
  ];
  const sharedSeeds = sharedSeedIds.length > 0 ? await readSeeds(tx, sharedSeedIds) : new Map<string, Seed>();
  // No seed is rotated while a round drawn from it is open, so a private round's seed is the active one.
  const getSeed = (ownerId: string | null, seedId: string | null): Seed =>
    assertDefined(
      ownerId === null ? sharedSeeds.get(seedId ?? '') : activeSeeds.get(ownerId),
      () => `seed for ownerId=${ownerId} seedId=${seedId}`,
    );

  const roundsByTable = indexByKey(rounds, ({ tableId }) => tableId);
  const lockedTables = new Map<string, LockedTable>();
  for (const table of tables) {
    const round = roundsByTable.get(table.id);
    const loadedRound: LoadedRound | undefined = round && {
      round,
      seed: getSeed(table.ownerId, round.seedId),
      bets: bets.get(round.id) ?? [],
      room: await loadRoundRules(tx, rooms, round),
      state: table.roundState?.state,
    };
    const nextSeed = getSeed(table.ownerId, table.nextSeedId);
    lockedTables.set(
      table.id,
      new LockedTable(context, table, seats.get(table.id) ?? [], nextSeed, loadedRound ?? null),
    );
  }
  return { lockedTables, activeSeeds };
}
