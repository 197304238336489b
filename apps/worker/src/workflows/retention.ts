import { continueAsNew, proxyActivities, workflowInfo } from '@temporalio/workflow';
import type { PruningProgress } from '#operations/retention';
import type { PruningActivities } from '../activities.js';

const { prune } = proxyActivities<PruningActivities>({
  summary: 'Delete rows past their retention period',
  startToCloseTimeout: '2m',
  retry: { maximumInterval: '10m' },
});

/** One run of the retention schedule. Returns the counts of deleted rows. */
export async function retention(initialProgress: PruningProgress | null = null): Promise<PruningProgress['removed']> {
  let progress = await prune(initialProgress);
  while (progress.sweep !== null) {
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof retention>(progress);
    progress = await prune(progress);
  }
  return progress.removed;
}
