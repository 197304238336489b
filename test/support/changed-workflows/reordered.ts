import { sleep } from '@temporalio/workflow';
import { runActivity } from '../../../apps/worker/src/workflows/run-activity.js';

/** Draws before the window instead of after it. */
export async function slotSpin({ id, dueAt }) {
  await runActivity('draw', id, 'Draw the reels');
  await sleep(dueAt - Date.now());
  await runActivity('settle', id, 'Pay the spin');
}
