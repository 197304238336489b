import { join } from 'node:path';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { assert } from '#core/common';
import { DatabaseModule } from '#platform/database';
import {
  SchedulerModule,
  WorkflowHealthMonitor,
  scheduleTask,
  TemporalConfig,
  WORKER_CAPACITY,
  WorkflowScheduler,
} from '#platform/scheduler';
import { slots, SPIN } from '#core/games';
import { BettingService, DrawHostModule, RoundActivities } from '#domain/draw-host';
import { runService } from '#platform/config';
import { SPIN_PACE } from './pace.js';
import type { BaselineActivities } from './workflow.js';

@Module({ imports: [DatabaseModule.forRoot(), SchedulerModule.forRoot(), DrawHostModule] })
class BaselineWorkerModule {}

await runService('baseline worker', async () => {
  Runtime.install({ shutdownSignals: [], logger: new DefaultLogger('WARN') });
  const app = await NestFactory.createApplicationContext(BaselineWorkerModule, { logger: ['error'] });
  // The activities do the product's own database work. Only the start of its workflow is left out.
  app.get(WorkflowScheduler).scheduleAndStart = scheduleTask;
  await app.get(WorkflowHealthMonitor).start();
  const [betting, steps] = [app.get(BettingService), app.get(RoundActivities)];
  const activities: BaselineActivities = {
    async reserve({ playerId, stake, ...input }) {
      const { round } = await betting.placeBet({ playerId }, slots, input, { selection: SPIN, stake });
      const { bettingWindowMs: bettingMs, resultWindowMs: resultMs, renewalWindowMs: renewalMs } = SPIN_PACE;
      return { roundId: round.id, bettingMs, resultMs, renewalMs };
    },
    draw: async (roundId) => assert((await steps.draw(roundId)).done, 'the window has passed'),
    settle: async (roundId) => assert((await steps.settle(roundId)).done, 'the spin is paid'),
  };

  const { connection, taskQueue } = app.get(TemporalConfig);
  const worker = await Worker.create({
    connection: await NativeConnection.connect(connection),
    taskQueue,
    workflowsPath: join(import.meta.dirname, 'workflow.js'),
    activities,
    ...WORKER_CAPACITY,
  });
  const running = worker.run();
  return async () => {
    worker.shutdown();
    await running;
  };
});
