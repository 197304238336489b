import { deduplicate } from '#core/common';
import type { Transition } from '#core/games';
import type { Seat } from './seat.js';
import type { LockedTable, ResolvedRules } from './locked-table.js';

// A command starts with its own player's wallet locked, and declares any others before its first write.

/** Thrown before a command writes anything. The host runs the command again with these wallets locked too. */
export class WalletsNotLockedError extends Error {
  override readonly name = 'WalletsNotLockedError';

  constructor(readonly playerIds: readonly string[]) {
    super(`The wallets of playerIds=${playerIds.join()} are not locked`);
  }
}

function requireWallets({ context }: LockedTable, owners: readonly { readonly playerId: string }[]): void {
  if (owners.every(({ playerId }) => context.wallets.has(playerId))) return;
  throw new WalletsNotLockedError(deduplicate(owners.map(({ playerId }) => playerId)));
}

/** The seats whose stacks are released as soon as no round needs them. */
function listDepartingStacks({ seats, table, tx }: LockedTable): Seat[] {
  return seats.filter(({ stack, leavesAt }) => stack && (table.mode === 'DRAINING' || leavesAt <= tx.now));
}

/** Every command also frees the seats that have expired. */
export function requireExpiredSeatWallets(lockedTable: LockedTable): void {
  requireWallets(
    lockedTable,
    listDepartingStacks(lockedTable).filter((seat) => !lockedTable.isInPlay(seat)),
  );
}

/**
 * The wallets that a player's action can change.
 *
 * The set must not depend on hidden cards. A command that lacks a wallet runs again later, so a player could send HIT
 * and STAND together and have STAND overtake only a HIT that busts. A turn against the house may settle any bet, and
 * therefore requires every bettor. Whether a hand played from stacks ends depends on its public betting alone.
 */
export function requireActionWallets(
  lockedTable: LockedTable,
  { rules, seating }: ResolvedRules,
  transition: Transition,
): void {
  const { game, runningRound, table } = lockedTable;
  if (!runningRound || table.ownerId !== null) return;
  const endsRound = game.getPendingTurn(rules, transition.state) === null;
  if (seating.buyIn) {
    const bettors = transition.stakes.map(({ seat }) => lockedTable.getSeatByNumber(seat));
    requireWallets(lockedTable, [...bettors, ...(endsRound ? listDepartingStacks(lockedTable) : [])]);
  } else if (endsRound || typeof game.getPendingTurn(rules, runningRound.state)?.seat === 'number') {
    // The end of a round updates the statistics of players whose bets settled earlier.
    const bets = runningRound.bets.filter(({ status }) => status !== 'REFUNDED');
    requireWallets(lockedTable, bets);
  }
}
