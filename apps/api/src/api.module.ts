import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { AlertService, AlertsModule } from '#operations/alerts';
import { CashierService, CashierModule } from '#domain/cashier';
import { DatabaseModule } from '#platform/database';
import { metricsConfig } from '#platform/observability';
import { SchedulerModule, WorkflowHealthMonitor } from '#platform/scheduler';
import { RestoreGuard, RestoreModule } from '#operations/restore';
import { RoomAdminModule, RoomAdminService } from '#operations/room-admin';
import { DrawHostModule } from '#domain/draw-host';
import { TableHostModule } from '#domain/table-host';
import { DiscordModule } from './discord/discord.module.js';
import { FEATURE_MODULES } from './features.js';
import { GraphqlApiModule } from './graphql/graphql-api.module.js';

@Module({
  imports: [
    ConfigModule.forFeature(metricsConfig),
    DatabaseModule.forRoot(),
    SchedulerModule.forRoot(),
    DrawHostModule,
    TableHostModule,
    RestoreModule,
    CashierModule,
    RoomAdminModule,
    AlertsModule,
    GraphqlApiModule,
    DiscordModule,
    ...FEATURE_MODULES,
  ],
  providers: [RestoreGuard],
})
export class ApiModule implements OnApplicationBootstrap {
  constructor(
    private readonly rooms: RoomAdminService,
    private readonly health: WorkflowHealthMonitor,
    private readonly alerts: AlertService,
    private readonly cashier: CashierService,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.rooms.createDefaultRooms();
    await this.cashier.publishTerms();
    await this.health.start();
    this.alerts.start();
  }
}
