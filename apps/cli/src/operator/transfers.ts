import { z } from 'zod';
import {
  CashierService,
  CashierModule,
  toTransferReport,
  type TransferStatus,
  TRANSFER_STATUSES,
  type TransferReport,
  listTransfersByStatus,
} from '#domain/cashier';
import { parseInput } from '#core/common';
import { extractId } from '#platform/database';
import type { ChangeOptions, ListOptions } from '../options.js';
import { formatTime, type ListFormat, printOutput, printList } from '../output.js';
import { createAuditContext, withTransaction, withCasino } from './context.js';

export interface TransfersOptions extends ListOptions {
  readonly status: string;
}

export interface ResolveOptions extends ChangeOptions {
  readonly attempt: number;
}

const statusSchema = z
  .string()
  .transform((text) => text.trim().toUpperCase().replace('-', '_'))
  .pipe(
    z.enum(Object.keys(TRANSFER_STATUSES) as TransferStatus[], 'must be needs-operator, pending, completed or failed'),
  );

const TRANSFERS: ListFormat<TransferReport> = {
  head: [
    'TRANSFER',
    'ATTEMPT',
    'DISCORD USER',
    'CHIPS',
    'CASH CHANGE',
    'CASH BEFORE',
    'CASH NOW',
    'READ AT',
    'AUDIT LOG REASON',
    'NOTE',
  ],
  row: ({ id, attempt, discordId, chips, cashChange, cashBefore, cashNow, cashReadAt, auditReason, note }) => {
    return [id, attempt, discordId, chips, cashChange, cashBefore, cashNow, formatTime(cashReadAt), auditReason, note];
  },
  emptyMessage: 'There is no such transfer.',
};

export function listTransfers(options: TransfersOptions): Promise<void> {
  const status = parseInput(statusSchema, options.status, 'status');
  return printList(options, TRANSFERS, async (limit) =>
    (await withTransaction((tx) => listTransfersByStatus(tx, status, undefined, limit))).map(toTransferReport),
  );
}

export async function resolveTransfer(id: string, applied: boolean, options: ResolveOptions): Promise<void> {
  const resolution = { id: extractId(id), attempt: options.attempt, applied };
  const transfer = await withCasino([CashierModule], (app) =>
    app.get(CashierService).resolveTransfer(resolution, createAuditContext(options.reason)),
  );
  printOutput(
    options,
    toTransferReport(transfer),
    () => `The transfer is ${transfer.status}. ${TRANSFER_STATUSES[transfer.status]}`,
  );
}
