import { z } from 'zod';
import { parseInput, Refusal } from '#core/common';
import { createId, type Transaction } from '#platform/database';
import {
  appendPlayerEvent,
  type Balance,
  checkFunds,
  lockWalletOrRefuse,
  createIdempotentRequest,
  postLedgerEntries,
  scopeRequestToSender,
  IdempotencyStore,
} from '#domain/ledger';
import { type AuditContext, recordOperatorAction } from './operator-actions.js';

export interface AdjustmentRequest {
  readonly playerId: string;
  readonly requestId: string;
  /** Negative to take chips away. */
  readonly chips: number;
}

export interface Adjustment {
  readonly id: string;
  readonly chips: number;
  /** The balance after the adjustment. */
  readonly wallet: Balance;
}

/** So far below 2^53 that no win on top of it can leave the range, which would stop its whole round settling. */
const MAX_ADJUSTED_BALANCE = 1_000_000_000_000;

const changeSchema = z.int().refine((chips) => chips !== 0, 'must not be 0');

/** Changes the available chips, and never the reserved ones. The player sees the reason in their ledger. */
export async function adjustBalance(tx: Transaction, by: AuditContext, input: AdjustmentRequest): Promise<Adjustment> {
  const { playerId, requestId, chips } = input;
  const request = scopeRequestToSender('operator', createIdempotentRequest(playerId, requestId, ['adjust', chips]));
  const wallet = await lockWalletOrRefuse(tx, playerId);
  const log = await IdempotencyStore.load<Adjustment>(tx, [request]);
  const previous = log.findPreviousResult(request);
  if (previous) return previous;

  checkFunds(wallet, -parseInput(changeSchema, chips, 'chips'));
  if (chips > 0 && chips > MAX_ADJUSTED_BALANCE - wallet.available - wallet.reserved) {
    throw new Refusal('INVALID_INPUT', `An adjustment cannot take a wallet above ${MAX_ADJUSTED_BALANCE} chips.`);
  }
  const id = createId();
  const note = await recordOperatorAction(tx, by, `adjust balance by ${chips}`, `${playerId}/${id}`);
  await tx.readClock();
  const deltas = { availableDelta: chips, reservedDelta: 0 };
  postLedgerEntries(tx, [
    { wallet, operationKey: `${id}/adjust`, kind: 'ADJUSTMENT', counterparty: 'grants', note, ...deltas },
  ]);
  appendPlayerEvent(tx, wallet, { kind: 'BALANCE_ADJUSTED', chips });
  const adjustment = { id, chips, wallet: { available: wallet.available, reserved: wallet.reserved } };
  log.recordResult(request, adjustment);
  return adjustment;
}
