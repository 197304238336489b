import type { PruningProgress } from '#operations/retention';
import type { ActivityResult } from '#platform/scheduler/contract';

/** Does the work that is due for the round, table or transfer `id`. Idempotent. */
export type TaskActivity = (id: string) => Promise<ActivityResult>;

/** The keys are activity type names, which running workflows have in their histories. */
export type TaskActivities = Record<
  'draw' | 'settle' | 'endResult' | 'renew' | 'tendTable' | 'advanceTransfer',
  TaskActivity
>;

export interface PruningActivities {
  readonly prune: (progress: PruningProgress | null) => Promise<PruningProgress>;
}
