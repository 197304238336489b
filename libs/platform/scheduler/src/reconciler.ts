import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, sql } from '#platform/database';
import { clearTaskError, CURRENT_ERROR_SQL, type ScheduledTask } from './scheduled-tasks.js';
import { startPeriodicTask } from './periodic-task.js';
import { WorkflowScheduler } from './workflow-scheduler.js';

const PASS_INTERVAL_MS = 1_000;
const MAX_SIGNALS_PER_PASS = 50;
const GRACE_SECONDS = 2;
/** Caps Temporal's backlog estimate, so that a wrong one cannot block recovery. */
const MAX_BACKLOG_SECONDS = 20;

/** About 30 s of signals, or longer for a task that was already long overdue. */
const SIGNALS_BEFORE_RESTART = 6;

interface OverdueTask extends ScheduledTask {
  readonly signalCount: number;
  readonly lastError: string | null;
  /** Null if `lastError` has expired. */
  readonly currentError: string | null;
}

const selectAnyOverdue = sql<never, [graceSeconds: number]>(
  `SELECT FROM scheduled_tasks WHERE due_at < now() - $1 * interval '1 s' LIMIT 1`,
);
// Signals back off, to bound the workflow's history. The least recently signalled task is first, to avoid starvation.
const claimOverdue = sql<OverdueTask, [graceSeconds: number]>(`
  UPDATE scheduled_tasks SET last_signaled_at = now(), signal_count = signal_count + 1 WHERE workflow_id = ANY(ARRAY(
    SELECT workflow_id FROM scheduled_tasks
    WHERE due_at < now() - $1 * interval '1 s'
      AND (last_signaled_at IS NULL OR last_signaled_at < now() - least(interval '3 s' + (last_signaled_at - due_at) / 4, interval '1 min'))
    ORDER BY coalesce(last_signaled_at, due_at) LIMIT ${MAX_SIGNALS_PER_PASS} FOR UPDATE SKIP LOCKED
  )) RETURNING *, ${CURRENT_ERROR_SQL} AS current_error`);
const releaseClaim = sql<never, [workflowId: string]>(`
  UPDATE scheduled_tasks SET last_signaled_at = NULL, signal_count = greatest(signal_count - 1, 0) WHERE workflow_id = $1`);

/**
 * No signal helps a workflow that cannot replay, or waits on a task that nobody will take. A current error shows
 * that its activity is being retried, and an expired one that the retries have stopped.
 */
function shouldRestartWorkflow({ signalCount, lastError, currentError }: OverdueTask): boolean {
  return lastError === null ? signalCount % SIGNALS_BEFORE_RESTART === 0 : currentError === null;
}

/**
 * Temporal resumes the workflows that it knows of. This wakes, or starts, those whose deadline has passed
 * regardless: a start or signal was lost, someone ended the workflow, or Temporal lost its data.
 */
@Injectable()
export class Reconciler implements OnModuleDestroy {
  private stop: (() => Promise<void>) | undefined;

  constructor(
    private readonly database: Database,
    private readonly workflows: WorkflowScheduler,
  ) {}

  start(): void {
    this.stop = startPeriodicTask('Reconciling', PASS_INTERVAL_MS, () => this.reconcileTasks());
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  async reconcileTasks(): Promise<void> {
    if ((await this.database.query(selectAnyOverdue, GRACE_SECONDS)).length === 0) return;
    // A delay within the task queue's backlog needs no signal, which would only add load.
    const backlogSeconds = Math.min(await this.workflows.getBacklogSeconds(), MAX_BACKLOG_SECONDS);
    const tasks = await this.database.query(claimOverdue, GRACE_SECONDS + backlogSeconds);
    const results = await Promise.allSettled(tasks.map((task) => this.recoverWorkflow(task)));
    const failed = results.find((result) => result.status === 'rejected');
    if (failed) throw failed.reason;
  }

  private async recoverWorkflow(task: OverdueTask): Promise<void> {
    try {
      if (shouldRestartWorkflow(task)) {
        await this.workflows.restartWorkflow(task);
        await clearTaskError(this.database, task.workflowId);
      } else {
        await this.workflows.signalWithStart(task);
      }
    } catch (error) {
      await this.database.query(releaseClaim, task.workflowId);
      throw error;
    }
  }
}
