import { Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { TransferActivitiesModule } from '#domain/cashier';
import { DatabaseModule } from '#platform/database';
import { metricsConfig } from '#platform/observability';
import { SchedulerModule } from '#platform/scheduler';
import { RestoreGuard, RestoreModule } from '#operations/restore';
import { RetentionModule } from '#operations/retention';
import { DrawHostModule } from '#domain/draw-host';
import { TableHostModule } from '#domain/table-host';
import { ActivitiesService } from './activities.service.js';
import { workerConfig } from './worker.config.js';

@Module({
  imports: [
    ConfigModule.forFeature(workerConfig),
    ConfigModule.forFeature(metricsConfig),
    DatabaseModule.forRoot(),
    SchedulerModule.forRoot(),
    DrawHostModule,
    TableHostModule,
    RestoreModule,
    TransferActivitiesModule,
    RetentionModule,
  ],
  providers: [ActivitiesService, RestoreGuard],
})
export class WorkerModule {}
