import { isCancellation, proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import type { ActivityResult } from '#platform/scheduler/contract';
import type { TaskActivities } from '../activities.js';

/**
 * Runs `name` as a local activity, which costs one history event and no trip through a task queue.
 * If that fails, a remote activity retries it indefinitely, and the Temporal UI shows its error.
 */
export async function runActivity(name: keyof TaskActivities, id: string, summary: string): Promise<ActivityResult> {
  const local = proxyLocalActivities<TaskActivities>({
    summary,
    startToCloseTimeout: '10s',
    retry: { maximumAttempts: 1 },
  });
  try {
    return await local[name](id);
  } catch (error) {
    if (isCancellation(error)) throw error;
    return runRemoteActivity(name, id, summary);
  }
}

/** Retried indefinitely. An activity that calls another service is too slow to be local. */
export function runRemoteActivity(name: keyof TaskActivities, id: string, summary: string): Promise<ActivityResult> {
  const remote = proxyActivities<TaskActivities>({
    summary,
    startToCloseTimeout: '5m',
    heartbeatTimeout: '3s',
    retry: { initialInterval: '500ms', maximumInterval: '3s' },
  });
  return remote[name](id);
}
