import type { Refusal } from '#core/common';
import type { Transaction } from '#platform/database';
import { checkFunds, type LockedWallet } from '#domain/ledger';
import { findSelfLimitRefusal } from '#domain/players';
import { findLocationRefusal, type RulesVersion } from '#domain/rooms';
import { checkBettingNotSuspended } from './betting-suspension.js';

export interface StakeIntent {
  /** The room's current rules. */
  readonly room: RulesVersion;
  readonly game: string;
  /** The chips that would leave the available balance: stakes, or a buy-in. */
  readonly amount: number;
  /** A double, split or insurance. It is exempt from a suspension, which would otherwise worsen a dealt hand's odds. */
  readonly continuesHand?: boolean;
}

function findPlayerRefusal(
  tx: Transaction,
  wallet: LockedWallet,
  { room, game, amount }: StakeIntent,
): Refusal | undefined {
  return findSelfLimitRefusal(wallet, amount, tx.now) ?? findLocationRefusal(room, game, wallet);
}

/**
 * The rules about the player that hold in every game. Call after reading the clock and before writing anything.
 * A move that stakes nothing always passes, so that no limit or location can strand an open stake.
 */
export function checkStakeAllowed(tx: Transaction, wallet: LockedWallet, intent: StakeIntent): void {
  if (intent.amount === 0) return;
  if (!intent.continuesHand) checkBettingNotSuspended(intent.room);
  const refusal = findPlayerRefusal(tx, wallet, intent);
  if (refusal) throw refusal;
  checkFunds(wallet, intent.amount);
}

/** Call before each deal to a stack: since the buy-in, the player may have left the location or set a limit. */
export function findDealRestriction(
  tx: Transaction,
  wallet: LockedWallet,
  room: RulesVersion,
  game: string,
): Refusal | undefined {
  return findPlayerRefusal(tx, wallet, { room, game, amount: 0 });
}
