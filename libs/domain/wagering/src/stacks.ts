import type { Transaction } from '#platform/database';
import { appendPlayerEvent, type LockedWallet, postLedgerEntries } from '#domain/ledger';

/** Reserves a buy-in. Call `checkStakeAllowed` first. `subject` must be unique among buy-ins. */
export function reserveStack(tx: Transaction, wallet: LockedWallet, subject: string, chips: number): void {
  const deltas = { availableDelta: -chips, reservedDelta: chips };
  postLedgerEntries(tx, [
    { wallet, operationKey: `${subject}/buy-in`, kind: 'BUY_IN', counterparty: 'pot', ...deltas },
  ]);
  appendPlayerEvent(tx, wallet, { kind: 'STACK_RESERVED', chips });
}

/** Makes a stack's remaining chips available. `subject` must be unique among cash-outs. */
export function releaseStack(tx: Transaction, wallet: LockedWallet, subject: string, chips: number): void {
  if (chips === 0) return;
  const deltas = { availableDelta: chips, reservedDelta: -chips };
  postLedgerEntries(tx, [
    { wallet, operationKey: `${subject}/cash-out`, kind: 'CASH_OUT', counterparty: 'pot', ...deltas },
  ]);
  appendPlayerEvent(tx, wallet, { kind: 'STACK_RELEASED', chips });
}
