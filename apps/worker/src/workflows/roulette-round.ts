import type { WorkflowInput } from '#platform/scheduler/contract';
import { DeadlineTimer } from './deadline-timer.js';
import { runActivity } from './run-activity.js';

/** One shared round. Bets go straight to the database, so this history is the same size for one bet or thousands. */
export async function rouletteRound({ id, dueAt }: WorkflowInput): Promise<void> {
  const timer = new DeadlineTimer();

  const drawWaitMs = await timer.runAfterTimer('Betting window', dueAt - Date.now(), () =>
    runActivity('draw', id, 'Close betting and draw the pocket'),
  );
  if (drawWaitMs === null) return;

  const resultMs = await timer.runUntilDone('Betting window', () => runActivity('settle', id, 'Settle the bets'));
  if (resultMs === null) return;

  const renewalMs = await timer.runAfterTimer('Result window', resultMs, () =>
    runActivity('endResult', id, 'End the result phase'),
  );
  if (renewalMs === null) return;

  await timer.runAfterTimer('Renewal window', renewalMs, () => runActivity('renew', id, 'Open the next round'));
}
