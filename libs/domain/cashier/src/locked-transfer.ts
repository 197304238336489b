import type { Transaction } from '#platform/database';
import { appendPlayerEvent, type EntryKind, type LockedWallet, lockWallet, postLedgerEntries } from '#domain/ledger';
import { Transfer, type TransferStatus } from './transfer.entity.js';
import { lockTransfer, type TransferEventPayload, toTransferView } from './transfer.js';

const OVERDRAWN = 'The cash was spent elsewhere first, so the deposit was put back.';

/** The state machine of a transfer whose row and wallet are locked. */
export class LockedTransfer {
  constructor(
    private readonly tx: Transaction,
    readonly transfer: Transfer,
    private readonly wallet: LockedWallet,
  ) {}

  static async lock(tx: Transaction, id: string): Promise<LockedTransfer> {
    const transfer = await lockTransfer(tx, id);
    const wallet = await lockWallet(tx, transfer.playerId);
    await tx.readClock();
    return new LockedTransfer(tx, transfer, wallet);
  }

  get now(): number {
    return this.tx.now;
  }

  create(): void {
    this.tx.insert(Transfer, this.transfer);
    const { direction, chips } = this.transfer;
    if (direction === 'WITHDRAWAL') this.post('reserve', 'WITHDRAWAL_RESERVED', -chips, chips);
    this.setStatus('PENDING', null);
  }

  /** For changes that are not a change of status. */
  update(
    change: Partial<
      Pick<Transfer, 'stage' | 'claim' | 'attempt' | 'notBefore' | 'note' | 'cashBefore' | 'cashNow' | 'cashReadAt'>
    >,
  ): void {
    this.tx.update(Transfer, this.transfer, change);
  }

  /** Nothing was applied, so it is tried again. The cash is read again first, since it may change meanwhile. */
  retryIn(waitMs: number, note: string | null): void {
    const stage = this.transfer.stage === 'MOVE' ? 'CHECK' : this.transfer.stage;
    this.update({ stage, claim: null, notBefore: this.now + waitMs, note });
    if (this.transfer.status !== 'PENDING') this.setStatus('PENDING', note);
  }

  /** The PATCH of its current stage is known to have been applied. */
  markApplied(): void {
    const { direction, stage, chips } = this.transfer;
    if (stage === 'PUT_BACK') {
      this.fail(OVERDRAWN);
      return;
    }
    if (direction === 'DEPOSIT') this.post('end', 'DEPOSIT', chips, 0);
    else this.post('end', 'WITHDRAWAL', 0, -chips);
    this.end('COMPLETED', null);
  }

  /** A deposit's debit was applied, and took the cash below zero. */
  markOverdrawn(cash: number): void {
    this.update({ stage: 'PUT_BACK', cashBefore: Number.isSafeInteger(cash) ? cash : null });
    this.retryIn(0, 'The cash was spent elsewhere first, so the deposit is being put back.');
  }

  /** Only when the player's cash is known to be as it was. */
  fail(note: string): void {
    const { direction, chips } = this.transfer;
    if (direction === 'WITHDRAWAL') this.post('end', 'WITHDRAWAL_RETURNED', chips, -chips);
    this.end('FAILED', note);
  }

  /** Keeps any claim, so that a late response still counts until an operator resolves the transfer. */
  holdForOperator(note: string): void {
    if (this.transfer.status !== 'NEEDS_OPERATOR') this.setStatus('NEEDS_OPERATOR', note);
  }

  private end(status: TransferStatus, note: string | null): void {
    this.tx.update(Transfer, this.transfer, { claim: null, endedAt: this.now });
    this.setStatus(status, note);
  }

  private setStatus(status: TransferStatus, note: string | null): void {
    this.tx.update(Transfer, this.transfer, { status, note });
    appendPlayerEvent<TransferEventPayload>(this.tx, this.wallet, {
      kind: 'TRANSFER_CHANGED',
      transfer: toTransferView(this.transfer),
    });
  }

  /** Paying out and giving back share the key `end`, so the ledger itself refuses to do both. */
  private post(operation: 'reserve' | 'end', kind: EntryKind, availableDelta: number, reservedDelta: number): void {
    const operationKey = `${this.transfer.id}/${operation}`;
    postLedgerEntries(this.tx, [
      { wallet: this.wallet, operationKey, kind, counterparty: 'cashier', availableDelta, reservedDelta },
    ]);
  }
}
