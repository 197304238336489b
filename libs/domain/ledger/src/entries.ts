import { MAX_CHIPS } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { getUtcDay, getDailyNet } from './play-day.js';
import { updateWallet, type LockedWallet } from './wallet.js';
import { type Counterparty, type EntryKind, LedgerEntryEntity } from './ledger-entry.entity.js';

export interface Posting {
  readonly wallet: LockedWallet;
  /** `<subject>/<operation>`, such as `<bet id>/stake`. The database accepts each key once. */
  readonly operationKey: string;
  readonly kind: EntryKind;
  readonly counterparty: Counterparty;
  readonly availableDelta: number;
  readonly reservedDelta: number;
  readonly note?: string;
}

export type LedgerEntry = Omit<LedgerEntryEntity, 'compactedCount'>;

const selectPage = sql<LedgerEntry, [playerId: string, before: number, limit: number]>(`
  SELECT * FROM ledger_entries WHERE player_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3`);

/** The only way that a balance changes. Callers check funds first; an overdraft here is a bug. */
export function postLedgerEntries(tx: Transaction, postings: readonly Posting[]): void {
  for (const { wallet, operationKey, kind, counterparty, availableDelta, reservedDelta, note = null } of postings) {
    const available = wallet.available + availableDelta;
    const reserved = wallet.reserved + reservedDelta;
    const areIntegers = Number.isSafeInteger(availableDelta) && Number.isSafeInteger(reservedDelta);
    if (!areIntegers || available < 0 || reserved < 0 || available + reserved > MAX_CHIPS) {
      throw new RangeError(`operationKey=${operationKey} would leave available=${available}, reserved=${reserved}`);
    }
    const number = wallet.lastEntry + 1;
    updateWallet(tx, wallet, { available, reserved, lastEntry: number });
    if (counterparty === 'house' || counterparty === 'pot') {
      const dayNet = getDailyNet(wallet, tx.now) + availableDelta + reservedDelta;
      updateWallet(tx, wallet, { inPlay: wallet.inPlay + reservedDelta, playDay: getUtcDay(tx.now), dayNet });
    }
    tx.insert(LedgerEntryEntity, {
      playerId: wallet.playerId,
      number,
      at: tx.now,
      availableDelta,
      reservedDelta,
      available,
      reserved,
      operationKey,
      kind,
      counterparty,
      note,
      compactedCount: null,
    });
  }
}

export function postGrant(
  tx: Transaction,
  wallet: LockedWallet,
  operationKey: string,
  chips: number,
  note: string,
): void {
  const deltas = { availableDelta: chips, reservedDelta: 0 };
  postLedgerEntries(tx, [{ wallet, operationKey, kind: 'GRANT', counterparty: 'grants', note, ...deltas }]);
}

/** Newest first. */
export function listLedgerEntries(
  db: Queryable,
  playerId: string,
  before: number,
  limit: number,
): Promise<LedgerEntry[]> {
  return db.query(selectPage, playerId, before, limit);
}
