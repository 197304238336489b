import { createId, type Transaction } from '#platform/database';
import {
  appendPlayerEvent,
  updateWalletAttributes,
  type LockedWallet,
  markBailoutGranted,
  postGrant,
  type Wallet,
} from '#domain/ledger';
import type { FreeChips, RulesVersion } from './room-rules.js';

export const FREE_CHIP_KINDS = ['entryGrant', 'misterGreen'] as const;

export type FreeChipKind = (typeof FREE_CHIP_KINDS)[number];

/** Null if the room has turned it off, or the casino gives nothing away. */
export function getFreeChipsOffer({ rules, allowsFreeChips }: RulesVersion, kind: FreeChipKind): FreeChips | null {
  return allowsFreeChips ? rules[kind] : null;
}

/** The room's cooldown counts from the player's last grant of this kind in any room. */
function getDueTime(offer: FreeChips, lastAt: number | null, now: number): number {
  return lastAt === null ? now : Math.max(lastAt + offer.cooldownMs, now);
}

/** `now` if a grant is due, and null if the room gives none. */
export function getNextGrantTime(room: RulesVersion, { grantedAt }: Wallet, now: number): number | null {
  const offer = getFreeChipsOffer(room, 'entryGrant');
  return offer && getDueTime(offer, grantedAt, now);
}

/** Returns the chips granted. */
export function grantIfDue(tx: Transaction, wallet: LockedWallet, room: RulesVersion): number {
  const offer = getFreeChipsOffer(room, 'entryGrant');
  if (!offer || getDueTime(offer, wallet.grantedAt, tx.now) > tx.now) return 0;
  postGrant(tx, wallet, `${createId()}/entry`, offer.chips, `For entering room ${room.roomId}`);
  appendPlayerEvent(tx, wallet, { kind: 'ENTRY_GRANT', chips: offer.chips });
  updateWalletAttributes(tx, wallet, { grantedAt: tx.now });
  return offer.chips;
}

/** Call once bets have settled. `betId` is one of them, and becomes the subject of the ledger entry. */
export function grantBailoutIfEmpty(tx: Transaction, wallet: LockedWallet, room: RulesVersion, betId: string): void {
  if (wallet.available + wallet.reserved > 0) return;
  const offer = getFreeChipsOffer(room, 'misterGreen');
  if (!offer || getDueTime(offer, wallet.bailoutGrantedAt, tx.now) > tx.now) return;
  postGrant(tx, wallet, `${betId}/gift`, offer.chips, 'From Mister Green');
  appendPlayerEvent(tx, wallet, { kind: 'MISTER_GREEN_GIFT', chips: offer.chips });
  markBailoutGranted(tx, wallet);
}
