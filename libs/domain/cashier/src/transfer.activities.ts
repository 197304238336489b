import { Injectable } from '@nestjs/common';
import pRetry from 'p-retry';
import { Database, createId } from '#platform/database';
import { deleteTask, scheduleTask, type ActivityResult } from '#platform/scheduler';
import { logger } from '#platform/config';
import { handleUpdateResponse, handleBalanceResponse } from './response-handlers.js';
import { LockedTransfer } from './locked-transfer.js';
import type { Transfer } from './transfer.entity.js';
import { getAuditReason, getCashChange, createTransferTask, findTransfer } from './transfer.js';
import { type UnbelievaBoatResponse, UnbelievaBoatClient } from './unbelievaboat.js';

/** Time for a live worker to store its response, before its claim counts as abandoned. */
const CLAIM_GRACE_MS = 5_000;
/** While a transfer waits for an operator, the player's cash is read at intervals that grow with its age. */
const MIN_CASH_REFRESH_MS = 5_000;
const MAX_CASH_REFRESH_MS = 5 * 60_000;
/** A response exists only in this process's memory, so it is worth a few minutes of trying to store it. */
const STORING_RETRIES = { retries: 100, minTimeout: 200, maxTimeout: 2_000 };

interface TransferProgress {
  readonly transfer: Transfer;
  /** Null once the transfer has ended. */
  readonly waitMs: number | null;
}

const isDue = ({ status, claim, notBefore }: Transfer, now: number): boolean =>
  status === 'PENDING' && claim === null && notBefore <= now;

function getWaitMs({ status, createdAt, endedAt, notBefore }: Transfer, now: number): number | null {
  if (endedAt !== null) return null;
  if (status === 'PENDING') return Math.max(0, notBefore - now);
  return Math.min(Math.max(Math.round((now - createdAt) / 4), MIN_CASH_REFRESH_MS), MAX_CASH_REFRESH_MS);
}

/** Advances a transfer as far as possible. Concurrent runs are safe: only a claim's owner sends. */
@Injectable()
export class TransferActivities {
  constructor(
    private readonly database: Database,
    private readonly unbelievaBoat: UnbelievaBoatClient,
  ) {}

  /** `done` with a `waitMs` means that the transfer is held for an operator. */
  async advanceTransfer(id: string): Promise<ActivityResult> {
    // A workflow can outlive its transfer, if the database was restored from before it.
    if (!(await findTransfer(this.database, id))) return { done: true, waitMs: null };
    let progress = await this.withLockedTransfer(id, (locked) => {
      const { claim, notBefore } = locked.transfer;
      if (claim === null || notBefore > locked.now) return;
      locked.holdForOperator(
        'The call to UnbelievaBoat was interrupted. An operator will check whether the cash moved.',
      );
    });
    while (progress.waitMs === 0 && progress.transfer.claim === null) {
      progress = await (progress.transfer.stage === 'CHECK' ? this.readCash(progress.transfer) : this.changeCash(id));
    }
    if (progress.transfer.status === 'NEEDS_OPERATOR') progress = await this.refreshCash(progress.transfer);
    return { done: progress.transfer.status !== 'PENDING', waitMs: progress.waitMs };
  }

  private async refreshCash(transfer: Transfer): Promise<TransferProgress> {
    const response = await this.unbelievaBoat.readCash(transfer);
    return this.withLockedTransfer(transfer.id, (locked) => {
      if (response.kind !== 'ok' || !Number.isSafeInteger(response.cash)) return;
      if (locked.transfer.status === 'NEEDS_OPERATOR')
        locked.update({ cashNow: response.cash, cashReadAt: locked.now });
    });
  }

  private async readCash(transfer: Transfer): Promise<TransferProgress> {
    const response = await this.unbelievaBoat.readCash(transfer);
    return this.withLockedTransfer(transfer.id, (locked) => {
      if (locked.transfer.stage === 'CHECK' && isDue(locked.transfer, locked.now))
        handleBalanceResponse(locked, response);
    });
  }

  private async changeCash(id: string): Promise<TransferProgress> {
    const { timeoutMs } = this.unbelievaBoat;
    const claim = createId();
    // Taken before the claim is, so that the request is over before the claim runs out.
    const deadline = Date.now() + timeoutMs;
    const claimed = await this.withLockedTransfer(id, (locked) => {
      if (locked.transfer.stage === 'CHECK' || !isDue(locked.transfer, locked.now)) return;
      locked.update({
        claim,
        cashNow: null,
        cashReadAt: null,
        attempt: locked.transfer.attempt + 1,
        notBefore: locked.now + timeoutMs + CLAIM_GRACE_MS,
      });
    });
    const { transfer } = claimed;
    if (transfer.claim !== claim) return claimed;

    const response = await this.unbelievaBoat.changeCash(
      transfer,
      getCashChange(transfer),
      getAuditReason(transfer),
      deadline,
    );
    return pRetry(() => this.storeResponse(id, claim, response), STORING_RETRIES);
  }

  private storeResponse(id: string, claim: string, response: UnbelievaBoatResponse): Promise<TransferProgress> {
    return this.withLockedTransfer(id, (locked) => {
      if (locked.transfer.claim === claim) handleUpdateResponse(locked, response);
      else logger.warn({ transferId: id, response: response.kind }, 'A response arrived after its claim was cleared');
    });
  }

  /** Applies a change under the locks, and reschedules the task to match. */
  private withLockedTransfer(id: string, apply: (locked: LockedTransfer) => void): Promise<TransferProgress> {
    return this.database.transaction(async (tx) => {
      const locked = await LockedTransfer.lock(tx, id);
      apply(locked);
      const { transfer } = locked;
      const waitMs = getWaitMs(transfer, tx.now);
      const task = createTransferTask(transfer, tx.now + (waitMs ?? 0));
      if (waitMs === null) deleteTask(tx, task.workflowId);
      else scheduleTask(tx, task);
      return { transfer, waitMs };
    });
  }
}
