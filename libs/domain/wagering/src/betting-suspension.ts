import { assertDefined, Refusal } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import type { RulesVersion } from '#domain/rooms';
import { BettingSuspensionEntity } from './betting-suspension.entity.js';

export interface BettingSuspensionStatus {
  /** Null unless betting is suspended, as is `reason`. */
  readonly stoppedAt: number | null;
  readonly reason: string | null;
  readonly openRounds: number;
}

const selectStatus = sql<BettingSuspensionStatus>(`
  SELECT stopped_at, reason, open_rounds
  FROM (SELECT count(*) AS open_rounds FROM rounds WHERE ended_at IS NULL) AS counted LEFT JOIN betting_suspension ON singleton`);
const upsertSuspension = sql<never, [reason: string]>(`
  INSERT INTO betting_suspension (reason) VALUES ($1) ON CONFLICT (singleton) DO UPDATE SET reason = excluded.reason`);

export function checkBettingNotSuspended({ stopReason }: RulesVersion): void {
  if (stopReason !== undefined) throw new Refusal('STAKES_STOPPED', `No new stakes are taken for now: ${stopReason}`);
}

export async function getBettingSuspensionStatus(db: Queryable): Promise<BettingSuspensionStatus> {
  return assertDefined((await db.query(selectStatus))[0], 'betting suspension status row');
}

/** Applies to every room. Open rounds continue, and players see the reason. */
export async function suspendBetting(tx: Transaction, audit: AuditContext): Promise<BettingSuspensionStatus> {
  await tx.query(upsertSuspension, await recordOperatorAction(tx, audit, 'stop stakes', 'casino'));
  return getBettingSuspensionStatus(tx);
}

export async function resumeBetting(tx: Transaction, audit: AuditContext): Promise<BettingSuspensionStatus> {
  await recordOperatorAction(tx, audit, 'resume stakes', 'casino');
  tx.delete(BettingSuspensionEntity, { singleton: true });
  return getBettingSuspensionStatus(tx);
}
