import { Module } from '@nestjs/common';
import { DrawHostModule } from '#domain/draw-host';
import { TableHostModule } from '#domain/table-host';
import { OpenRoundFinisher } from './open-rounds.js';
import { RestoreService } from './restore.service.js';

/** An app that takes stakes also provides `RestoreGuard`. */
@Module({
  imports: [DrawHostModule, TableHostModule],
  providers: [OpenRoundFinisher, RestoreService],
  exports: [RestoreService],
})
export class RestoreModule {}
