import { Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { PlayersModule } from '#domain/players';
import { requestQueueConfig, WageringModule } from '#domain/wagering';
import { BettingService } from './betting.service.js';
import { DrawRoundHost } from './draw-round-host.js';
import { RoundActivities } from './round.activities.js';
import { SharedTableViewService } from './shared-table-view.service.js';
import { SharedRoundService } from './shared-round.service.js';

const providers = [BettingService, DrawRoundHost, RoundActivities, SharedRoundService, SharedTableViewService];

@Module({
  imports: [ConfigModule.forFeature(requestQueueConfig), PlayersModule, WageringModule],
  providers,
  exports: [WageringModule, ...providers],
})
export class DrawHostModule {}
