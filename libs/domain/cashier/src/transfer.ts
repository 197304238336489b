import { type FindOptionsWhere, LessThan } from 'typeorm';
import { type DatabaseSession, isId, LAST_ID, type Transaction } from '#platform/database';
import type { ScheduledTask } from '#platform/scheduler';
import { Transfer, type TransferStatus } from './transfer.entity.js';

/** The fields that its player may see. */
export type TransferView = Pick<
  Transfer,
  'id' | 'direction' | 'chips' | 'cash' | 'createdAt' | 'status' | 'note' | 'endedAt'
>;

export interface TransferEventPayload {
  readonly kind: 'TRANSFER_CHANGED';
  readonly transfer: TransferView;
}

export async function findTransfer(db: DatabaseSession, id: string): Promise<Transfer | undefined> {
  return isId(id) ? ((await db.getRepository(Transfer).findOneBy({ id })) ?? undefined) : undefined;
}

/** Lock a transfer before its wallet. */
export function lockTransfer(tx: Transaction, id: string): Promise<Transfer> {
  return tx.getRepository(Transfer).findOneOrFail({ where: { id }, lock: { mode: 'pessimistic_write' } });
}

/** Newest first. */
function listTransfers(
  db: DatabaseSession,
  where: FindOptionsWhere<Transfer>,
  before = LAST_ID,
  take?: number,
): Promise<Transfer[]> {
  return db.getRepository(Transfer).find({ where: { ...where, id: LessThan(before) }, order: { id: 'DESC' }, take });
}

export const listPlayerTransfers = (
  db: DatabaseSession,
  playerId: string,
  before: string | undefined,
  limit: number,
): Promise<Transfer[]> => listTransfers(db, { playerId }, before, limit);

export const listTransfersByStatus = (
  db: DatabaseSession,
  status: TransferStatus,
  before: string | undefined,
  limit: number,
): Promise<Transfer[]> => listTransfers(db, { status }, before, limit);

export function countPendingTransfers(db: DatabaseSession, playerId: string): Promise<number> {
  return db.getRepository(Transfer).countBy({ playerId, status: 'PENDING' });
}

export function toTransferView({
  id,
  direction,
  chips,
  cash,
  createdAt,
  status,
  note,
  endedAt,
}: Transfer): TransferView {
  return { id, direction, chips, cash, createdAt, status, note, endedAt };
}

/** What the PATCH of its current stage adds to the player's cash. */
export function getCashChange({ direction, stage, cash }: Transfer): number {
  return direction === 'DEPOSIT' && stage !== 'PUT_BACK' ? -cash : cash;
}

/** How that PATCH appears in the guild's audit log. */
export function getAuditReason({ direction, stage, id }: Transfer): string {
  return `Croupier ${stage === 'PUT_BACK' ? 'put-back' : direction.toLowerCase()} ${id}`;
}

/** A transfer, with what an operator looks for in the guild's audit log. */
export interface TransferReport
  extends
    TransferView,
    Pick<Transfer, 'playerId' | 'discordId' | 'guildId' | 'attempt' | 'cashBefore' | 'cashNow' | 'cashReadAt'> {
  readonly cashChange: number;
  readonly auditReason: string;
}

export function toTransferReport(transfer: Transfer): TransferReport {
  const { playerId, discordId, guildId, attempt, cashBefore, cashNow, cashReadAt } = transfer;
  const call = { attempt, cashChange: getCashChange(transfer), auditReason: getAuditReason(transfer) };
  return { ...toTransferView(transfer), playerId, discordId, guildId, ...call, cashBefore, cashNow, cashReadAt };
}

export function createTransferTask({ id }: Transfer, dueAt: number): ScheduledTask {
  return { workflowId: `transfer/${id}`, workflowType: 'cashTransfer', subjectId: id, roomId: null, game: null, dueAt };
}
