import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Refusal } from '#core/common';
import { Database, sql } from '#platform/database';
import { CURRENT_ERROR_SQL } from './scheduled-tasks.js';
import { startPeriodicTask } from './periodic-task.js';
import { TemporalConfig } from './temporal.config.js';
import { WorkflowScheduler } from './workflow-scheduler.js';

const CHECK_INTERVAL_MS = 1_000;
const CHECK_TIMEOUT_MS = 3_000;
const MAX_PENDING_CALLS = 500;
/** This many overdue rounds without an activity error mean that the workers are overloaded. */
const OVERLOAD_ROUND_COUNT = 20;

const selectOverdueRounds = sql(`
  SELECT FROM scheduled_tasks WHERE due_at < now() - interval '10 s' AND ${CURRENT_ERROR_SQL} IS NULL AND game IS NOT NULL
  LIMIT ${OVERLOAD_ROUND_COUNT}`);

/** Backpressure for new paced rounds. Polls in the background, so that a bet never waits on Temporal. */
@Injectable()
export class WorkflowHealthMonitor implements OnModuleDestroy {
  isTemporalReachable = false;
  private hasBacklog = false;
  private stop: (() => Promise<void>) | undefined;

  constructor(
    private readonly database: Database,
    private readonly workflows: WorkflowScheduler,
    private readonly settings: TemporalConfig,
  ) {}

  async start(): Promise<void> {
    await this.checkHealth();
    this.stop = startPeriodicTask('The workflow health check', CHECK_INTERVAL_MS, () => this.checkHealth());
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  assertCanOpenRound(now: number): void {
    const isOverloaded = this.hasBacklog || this.workflows.pendingCallCount >= MAX_PENDING_CALLS;
    if (this.isTemporalReachable && !isOverloaded) return;
    const cause = this.isTemporalReachable ? 'Rounds are running late' : 'The workflow engine is unreachable';
    throw new Refusal('BUSY', `${cause}, so no new round can open. Try again shortly.`, now + 2 * CHECK_INTERVAL_MS);
  }

  private async checkHealth(): Promise<void> {
    const { workflowService } = this.workflows.connection;
    const { namespace } = this.settings;
    this.isTemporalReachable = await this.workflows
      .withTimeout(() => workflowService.describeNamespace({ namespace }), CHECK_TIMEOUT_MS)
      .then(() => true)
      .catch(() => false);
    const overdueRounds = await this.database.query(selectOverdueRounds);
    this.hasBacklog = overdueRounds.length >= OVERLOAD_ROUND_COUNT;
  }
}
