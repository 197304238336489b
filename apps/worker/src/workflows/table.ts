import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import type { WorkflowInput } from '#platform/scheduler/contract';
import { DeadlineTimer } from './deadline-timer.js';
import { runActivity } from './run-activity.js';

/** About three iterations, since after a worker's death every table is replayed at once. A change needs `patched`. */
const MAX_HISTORY_LENGTH = 20;

/** Runs while a table of any game is occupied. Moves go straight to the database; this only runs timers. */
export async function table({ id, dueAt }: WorkflowInput): Promise<void> {
  const timer = new DeadlineTimer();
  let waitMs = dueAt - Date.now();

  while (workflowInfo().historyLength < MAX_HISTORY_LENGTH) {
    await timer.waitForTimer('Until the next deadline', waitMs);
    const result = await runActivity('tendTable', id, 'Process table deadlines: deal, roll, time out turns, settle');
    // A signal received during the activity may report a change that it did not read.
    if (result.waitMs === null && !timer.isSignaled) return;
    waitMs = timer.isSignaled ? 0 : (result.waitMs ?? 0);
  }
  await continueAsNew<typeof table>({ id, dueAt: Date.now() + waitMs });
}
