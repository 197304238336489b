import { Module } from '@nestjs/common';
import { DrawHostModule } from '#domain/draw-host';
import { TableHostModule } from '#domain/table-host';
import { RoundAdminService } from './round-admin.service.js';
import { RoundHostRegistry } from './round-host-registry.js';
import { RoundReportService } from './round-report.service.js';

@Module({
  imports: [DrawHostModule, TableHostModule],
  providers: [RoundAdminService, RoundHostRegistry, RoundReportService],
  exports: [DrawHostModule, TableHostModule, RoundAdminService, RoundReportService],
})
export class RoundAdminModule {}
