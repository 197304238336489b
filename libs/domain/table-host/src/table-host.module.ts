import { Module } from '@nestjs/common';
import { ConfigModule } from '@nestjs/config';
import { WageringModule, requestQueueConfig } from '#domain/wagering';
import { HandHistoryService } from './hand-history.service.js';
import { TableHost } from './table-host.js';
import { LobbyService } from './lobby.service.js';
import { PlayerSuspensionService } from './player-suspension.service.js';
import { RoundReplayService } from './round-replay.service.js';
import { TableRestoreService } from './table-restore.service.js';
import { TableActivities } from './table.activities.js';
import { TableViewService } from './table-view.service.js';
import { TableService } from './table.service.js';
import { TableRoundHost } from './table-round-host.js';
import { tableConfig } from './table.config.js';

const exported = [
  HandHistoryService,
  LobbyService,
  PlayerSuspensionService,
  TableRestoreService,
  TableRoundHost,
  TableService,
  TableActivities,
  TableViewService,
];

@Module({
  imports: [ConfigModule.forFeature(tableConfig), ConfigModule.forFeature(requestQueueConfig), WageringModule],
  providers: [RoundReplayService, TableHost, ...exported],
  exports: [WageringModule, ...exported],
})
export class TableHostModule {}
