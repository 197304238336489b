import { type Queryable, sql, type Transaction } from '#platform/database';
import { ScheduledTaskEntity } from './scheduled-task.entity.js';

export type ScheduledTask = Readonly<
  Pick<ScheduledTaskEntity, 'workflowId' | 'workflowType' | 'subjectId' | 'roomId' | 'game' | 'dueAt'>
>;

export interface ScheduledTaskStatus extends ScheduledTask {
  readonly overdueMs: number;
  /** The activity's error, unless it has expired. */
  readonly lastError: string | null;
}

/** A task that is overdue by this much is reported as stuck. */
export const STUCK_AFTER_MS = 30_000;

/** The cause reported for an overdue task without `lastError`. */
export const NO_ACTIVITY_RAN_MESSAGE = 'no step has run; check that a worker and Temporal are up';

/**
 * SQL for `last_error`, or NULL once it has expired. A failing activity is retried at least every 3 s, so an older
 * error means that retries have stopped, and no longer explains the delay.
 */
export const CURRENT_ERROR_SQL = `(CASE WHEN last_error_at < now() - interval '15 s' THEN NULL ELSE last_error END)`;

const SELECT_TASK_STATUS = `
  SELECT workflow_id, workflow_type, subject_id, room_id, game, due_at, last_signaled_at, signal_count,
    ${CURRENT_ERROR_SQL} AS last_error, (extract(epoch FROM now() - due_at) * 1000)::bigint AS overdue_ms
  FROM scheduled_tasks`;
const selectByIds = sql<ScheduledTaskStatus, [workflowIds: readonly string[]]>(
  `${SELECT_TASK_STATUS} WHERE workflow_id = ANY($1)`,
);
// Unindexed: only operators query it, and an index would slow every paced bet.
const selectBySubject = sql<ScheduledTaskStatus, [subjectId: string]>(`${SELECT_TASK_STATUS} WHERE subject_id = $1`);
const updateLastError = sql<never, [workflowId: string, message: string]>(
  'UPDATE scheduled_tasks SET last_error = $2, last_error_at = now() WHERE workflow_id = $1',
);
const clearLastError = sql<never, [workflowId: string]>(`
  UPDATE scheduled_tasks SET last_error = NULL, last_error_at = NULL WHERE workflow_id = $1 AND last_error IS NOT NULL`);

export function scheduleTask(tx: Transaction, task: ScheduledTask): void {
  tx.upsert(ScheduledTaskEntity, { ...task, lastSignaledAt: null, signalCount: 0, lastError: null, lastErrorAt: null });
}

export function deleteTask(tx: Transaction, workflowId: string): void {
  tx.delete(ScheduledTaskEntity, { workflowId });
}

export function findTasks(db: Queryable, workflowIds: readonly string[]): Promise<ScheduledTaskStatus[]> {
  return db.query(selectByIds, workflowIds);
}

export async function findTaskBySubject(db: Queryable, subjectId: string): Promise<ScheduledTaskStatus | undefined> {
  return (await db.query(selectBySubject, subjectId))[0];
}

/** Stored in the database so that an operator can read it while Temporal is down. */
export async function recordTaskError(db: Queryable, workflowId: string, message: string): Promise<void> {
  await db.query(updateLastError, workflowId, message);
}

export async function clearTaskError(db: Queryable, workflowId: string): Promise<void> {
  await db.query(clearLastError, workflowId);
}
