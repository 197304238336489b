import { z } from 'zod';
import { parseInput, createTextSchema } from '#core/common';
import { LAST_ID, createId, type DatabaseSession, type Queryable, sql } from '#platform/database';
import { OperatorAction } from './operator-action.entity.js';

/** Who makes a change, and why. */
export interface AuditContext {
  readonly operator: string;
  readonly reason: string;
}

const reasonSchema = z.string().trim().pipe(createTextSchema(500));

const selectActions = sql<OperatorAction, [before: string, subject: string, limit: number]>(`
  SELECT * FROM operator_actions WHERE id < $1 AND strpos(lower(subject), lower($2)) > 0 ORDER BY id DESC LIMIT $3`);

/** Call in the transaction that makes the change. Returns the reason as stored, and refuses an empty one. */
export async function recordOperatorAction(
  db: DatabaseSession,
  by: AuditContext,
  action: string,
  subject: string,
): Promise<string> {
  const reason = parseInput(reasonSchema, by.reason, 'reason');
  await db.getRepository(OperatorAction).insert({ id: createId(), operator: by.operator, action, subject, reason });
  return reason;
}

/** Newest first. `subject` keeps those whose subject contains it. */
export function listOperatorActions(
  db: Queryable,
  { subject, before, limit }: { subject?: string | null; before?: string; limit: number },
): Promise<OperatorAction[]> {
  const part = subject ? parseInput(createTextSchema(128), subject.trim(), 'subject') : '';
  return db.query(selectActions, before ?? LAST_ID, part, limit);
}
