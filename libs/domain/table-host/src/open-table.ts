import { assertDefined, Refusal } from '#core/common';
import { createId } from '#platform/database';
import type { TableGame } from '#core/games';
import type { LockedWallet } from '#domain/ledger';
import { requireGameRules } from '#domain/rooms';
import { createSeed, type Seed } from '#domain/wagering';
import { consumeJoinToken } from './join-quota.js';
import type { JoiningPlayer } from './seat.js';
import { chooseSeat, type SeatInput, takeSeat } from './seating.js';
import { LockedTable, type TableContext } from './locked-table.js';
import { createTable } from './table.js';
import { GameTableEntity } from './game-table.entity.js';

export interface OpenTableOptions {
  readonly roomId: string;
  /** Null for a shared table. */
  readonly ownerId: string | null;
  readonly input: SeatInput;
}

/** Creates a table with its opener seated, because an empty table would close at once. */
export function openTable(
  context: TableContext,
  game: TableGame,
  { roomId, ownerId, input }: OpenTableOptions,
  opener: JoiningPlayer,
  ownersSeed: Seed | undefined,
): LockedTable {
  const { tx, wallets } = context;
  const room = context.rooms.require(roomId);
  const rules = requireGameRules(room, game);
  const seating = game.getSeatingRules(rules);
  if (!(ownerId === null ? seating.allowsShared : seating.allowsPrivate)) {
    throw new Refusal('GAME_UNAVAILABLE', `There are no ${ownerId === null ? 'shared' : 'private'} ${game.id} tables.`);
  }
  const getLockedWallet = (playerId: string): LockedWallet =>
    assertDefined(wallets.get(playerId), `locked wallet for playerId=${playerId}`);
  const choice = chooseSeat({ context, game, seats: [], getLockedWallet }, { room, rules, seating }, opener, input);
  consumeJoinToken(context, getLockedWallet(opener.id));

  const table = createTable({ id: createId(), roomId, game: game.id, ownerId, rulesVersion: room.version });
  const nextSeed = ownerId === null ? createSeed(tx) : assertDefined(ownersSeed, `active seed for playerId=${ownerId}`);
  if (ownerId === null) table.nextSeedId = nextSeed.id;
  tx.insert(GameTableEntity, table);
  const lockedTable = new LockedTable(context, table, [], nextSeed, null);
  takeSeat(lockedTable, opener, choice);
  return lockedTable;
}
