import { Injectable } from '@nestjs/common';
import { activityInfo, heartbeat } from '@temporalio/activity';
import { TransferActivities } from '#domain/cashier';
import { RoundActivities } from '#domain/draw-host';
import { TableActivities } from '#domain/table-host';
import { type PruningProgress, PruningService } from '#operations/retention';
import { Database } from '#platform/database';
import { clearTaskError, recordTaskError } from '#platform/scheduler';
import type { PruningActivities, TaskActivities, TaskActivity } from './activities.js';

/** Keeps one activity within a local activity's timeout and the worker's shutdown grace time. */
const TIME_BUDGET_MS = 2_000;
const HEARTBEAT_INTERVAL_MS = 1_000;

@Injectable()
export class ActivitiesService {
  constructor(
    private readonly database: Database,
    private readonly rounds: RoundActivities,
    private readonly tables: TableActivities,
    private readonly transfers: TransferActivities,
    private readonly pruning: PruningService,
  ) {}

  createActivities(): TaskActivities & PruningActivities {
    return {
      draw: this.monitorActivity((id) => this.rounds.draw(id, TIME_BUDGET_MS)),
      settle: this.monitorActivity((id) => this.rounds.settle(id, TIME_BUDGET_MS)),
      endResult: this.monitorActivity((id) => this.rounds.endResult(id, TIME_BUDGET_MS)),
      renew: this.monitorActivity((id) => this.rounds.renew(id, TIME_BUDGET_MS)),
      tendTable: this.monitorActivity((id) => this.tables.processTableDeadlines(id)),
      advanceTransfer: this.monitorActivity((id) => this.transfers.advanceTransfer(id)),
      prune: (progress) => this.pruneBatches(progress),
    };
  }

  private async pruneBatches(initialProgress: PruningProgress | null): Promise<PruningProgress> {
    const deadline = performance.now() + TIME_BUDGET_MS;
    let progress = await this.pruning.pruneBatch(initialProgress);
    while (progress.sweep !== null && performance.now() < deadline) progress = await this.pruning.pruneBatch(progress);
    return progress;
  }

  /** Adds heartbeats, so that a dead worker is detected in seconds, and stores errors on the scheduled task. */
  private monitorActivity(activity: TaskActivity): TaskActivity {
    return async (id) => {
      const { isLocal, activityType, workflowExecution } = activityInfo();
      const heartbeatTimer = isLocal ? undefined : setInterval(() => heartbeat(), HEARTBEAT_INTERVAL_MS);
      const workflowId = workflowExecution?.workflowId ?? '';
      try {
        const result = await activity(id);
        // A retry is never a local activity. If this update fails, the error expires instead.
        if (!isLocal) await clearTaskError(this.database, workflowId).catch(() => undefined);
        return result;
      } catch (error) {
        const message = `${activityType}: ${(error as Error).message}`;
        // If the database is what failed, the original error is the one to report.
        await recordTaskError(this.database, workflowId, message).catch(() => undefined);
        throw error;
      } finally {
        clearInterval(heartbeatTimer);
      }
    };
  }
}
