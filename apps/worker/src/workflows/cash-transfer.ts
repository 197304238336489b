import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import type { WorkflowInput } from '#platform/scheduler/contract';
import { DeadlineTimer } from './deadline-timer.js';
import { runRemoteActivity } from './run-activity.js';

/** One deposit or withdrawal. Its activity may be retried or reset freely: a claim in the database guards each PATCH. */
export async function cashTransfer(input: WorkflowInput): Promise<void> {
  const timer = new DeadlineTimer();

  while (!workflowInfo().continueAsNewSuggested) {
    const { done, waitMs } = await runRemoteActivity(
      'advanceTransfer',
      input.id,
      'Advance the transfer between UnbelievaBoat and the wallet',
    );
    if (waitMs === null) return;
    await timer.waitForTimer(done ? 'Waiting for an operator' : 'Waiting for UnbelievaBoat', waitMs);
  }
  await continueAsNew<typeof cashTransfer>(input);
}
