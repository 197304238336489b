import { sleep } from '@temporalio/workflow';
import type { WorkflowInput } from '#platform/scheduler/contract';
import { DeadlineTimer } from './deadline-timer.js';
import { runActivity } from './run-activity.js';

/** One paced spin. The API has already taken the stake. */
export async function slotSpin({ id, dueAt }: WorkflowInput): Promise<void> {
  const timer = new DeadlineTimer();

  const drawWaitMs = await timer.runAfterTimer('Betting window', dueAt - Date.now(), () =>
    runActivity('draw', id, 'Draw the reels'),
  );
  if (drawWaitMs === null) return;

  const waitMs = await timer.runUntilDone('Betting window', () => runActivity('settle', id, 'Settle the spin'));
  if (waitMs) await sleep(waitMs, { summary: 'Result and renewal windows' });
}
