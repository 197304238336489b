import { Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { PruningService } from './pruning.service.js';
import { RetentionSchedule } from './retention-schedule.js';
import { retentionConfig } from './retention.config.js';
import { UnusedTablePruner } from './unused-table-pruner.js';

@Module({
  imports: [ConfigModule.forFeature(retentionConfig)],
  providers: [PruningService, RetentionSchedule, UnusedTablePruner],
  exports: [PruningService, RetentionSchedule],
})
export class RetentionModule {}
