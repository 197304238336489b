import type { WorkerOptions } from '@temporalio/worker';

export const WORKER_CAPACITY = {
  maxCachedWorkflows: 2_000,
  // New workflows, and all of a dead worker's, come by the shared queue, to which the SDK gives only two pollers.
  maxConcurrentWorkflowTaskPolls: 12,
  nonStickyToStickyPollRatio: 0.5,
  // A busy worker that took more would let them time out, and then have to replay them too.
  maxConcurrentWorkflowTaskExecutions: 12,
} satisfies Partial<WorkerOptions>;
