import { createServer } from 'node:http';
import type { ConfigType } from '@nestjs/config';
import { NestFactory } from '@nestjs/core';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { Database } from '#platform/database';
import {
  registerStuckRoundsGauge,
  Reconciler,
  TemporalConfig,
  WORKER_CAPACITY,
  WorkflowScheduler,
} from '#platform/scheduler';
import { metricsConfig, serveMetrics } from '#platform/observability';
import { RetentionSchedule } from '#operations/retention';
import { logger, nestLogger, runService } from '#platform/config';
import { ActivitiesService } from './activities.service.js';
import { registerSearchAttributes } from './search-attributes.js';
import { workerConfig } from './worker.config.js';
import { WorkerModule } from './worker.module.js';
import { WORKFLOW_BUNDLE_PATH } from './workflow-bundle.js';

await runService('worker', async () => {
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('WARN', ({ message, meta }) => {
      const { error, workflowId, activityType } = meta ?? {};
      logger.warn(
        { err: error as unknown, workflowId: workflowId as unknown, activityType: activityType as unknown },
        message,
      );
    }),
    telemetryOptions: { logging: { filter: { core: 'WARN' }, forward: {} } },
  });

  const app = await NestFactory.createApplicationContext(WorkerModule, { logger: nestLogger, abortOnError: false });
  const temporal = app.get(TemporalConfig);
  await registerSearchAttributes(app.get(WorkflowScheduler).connection, temporal.namespace);
  const connection = await NativeConnection.connect(temporal.connection);
  const worker = await Worker.create({
    connection,
    namespace: temporal.namespace,
    taskQueue: temporal.taskQueue,
    workflowBundle: { codePath: WORKFLOW_BUNDLE_PATH },
    activities: app.get(ActivitiesService).createActivities(),
    // Otherwise a dead worker's rounds wait ten seconds for it before another may take them.
    stickyQueueScheduleToStartTimeout: '1s',
    ...WORKER_CAPACITY,
    shutdownGraceTime: '5s',
  });
  registerStuckRoundsGauge(app.get(Database));
  await serveMetrics('WORKER', app.get(metricsConfig.KEY));
  const running = worker.run();
  app.get(Reconciler).start();
  await app.get(RetentionSchedule).synchronizeSchedule();

  const { CROUPIER_WORKER_HEALTH_PORT } = app.get<ConfigType<typeof workerConfig>>(workerConfig.KEY);
  if (CROUPIER_WORKER_HEALTH_PORT) {
    createServer((_request, response) => response.writeHead(worker.getState() === 'RUNNING' ? 200 : 503).end())
      .listen(CROUPIER_WORKER_HEALTH_PORT, '127.0.0.1')
      .unref();
  }
  return async () => {
    worker.shutdown();
    await running;
    await connection.close();
    await app.close();
  };
});
