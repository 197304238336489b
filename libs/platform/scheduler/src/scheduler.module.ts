import { type DynamicModule, Module } from '@nestjs/common';
import { ConfigModule, registerAs } from '@nestjs/config';
import { WorkflowHealthMonitor } from './workflow-health-monitor.js';
import { Reconciler } from './reconciler.js';
import { TemporalConfig } from './temporal.config.js';
import { WorkflowScheduler } from './workflow-scheduler.js';

@Module({})
export class SchedulerModule {
  static forRoot(environment = process.env): DynamicModule {
    const config = registerAs('temporal', () => new TemporalConfig(environment));
    const settings = { provide: TemporalConfig, useExisting: config.KEY };
    const providers = [settings, WorkflowScheduler, WorkflowHealthMonitor, Reconciler];
    return {
      module: SchedulerModule,
      global: true,
      imports: [ConfigModule.forFeature(config)],
      providers,
      exports: providers,
    };
  }
}
