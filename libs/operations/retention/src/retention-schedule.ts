import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import { ScheduleAlreadyRunning, ScheduleClient, ScheduleNotFoundError } from '@temporalio/client';
import { TemporalConfig, WorkflowScheduler } from '#platform/scheduler';
import { logger } from '#platform/config';
import { retentionConfig, type RetentionPolicy } from './retention.config.js';

const HOUR_MS = 3_600_000;

/** The Temporal Schedule that starts the `retention` workflow. */
@Injectable()
export class RetentionSchedule {
  private readonly schedules: ScheduleClient;
  private readonly id: string;

  constructor(
    private readonly workflows: WorkflowScheduler,
    private readonly temporal: TemporalConfig,
    @Inject(retentionConfig.KEY) private readonly config: ConfigType<typeof retentionConfig>,
  ) {
    this.schedules = new ScheduleClient({ connection: workflows.connection, namespace: temporal.namespace });
    this.id = `retention/${temporal.taskQueue}`;
  }

  /** Creates, updates or removes it. Rounds do not depend on it, so a failure must not keep the worker from them. */
  async synchronizeSchedule(): Promise<void> {
    await this.workflows
      .withTimeout(() => (this.config.policy ? this.upsertSchedule(this.config.policy) : this.deleteSchedule()))
      .catch((error: unknown) => logger.error({ err: error }, 'The retention schedule could not be set up'));
  }

  private async upsertSchedule({ everyHours }: RetentionPolicy): Promise<void> {
    const { id, schedules, temporal } = this;
    const spec = { intervals: [{ every: everyHours * HOUR_MS }] };
    try {
      await schedules.create({
        scheduleId: id,
        spec,
        action: { type: 'startWorkflow', workflowType: 'retention', workflowId: id, taskQueue: temporal.taskQueue },
        // A casino that is switched off at the appointed hour prunes when it is next on.
        policies: { overlap: 'SKIP', catchupWindow: everyHours * HOUR_MS },
      });
    } catch (error) {
      if (!(error instanceof ScheduleAlreadyRunning)) throw error;
      // Its state is kept, so an operator's pause outlasts a restart.
      await schedules.getHandle(id).update((current) => ({
        ...current,
        spec,
        policies: { ...current.policies, catchupWindow: everyHours * HOUR_MS },
      }));
    }
  }

  private async deleteSchedule(): Promise<void> {
    try {
      await this.schedules.getHandle(this.id).delete();
    } catch (error) {
      if (!(error instanceof ScheduleNotFoundError)) throw error;
    }
  }
}
