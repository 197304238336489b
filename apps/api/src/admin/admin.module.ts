import { Module } from '@nestjs/common';
import { RoundAdminModule } from '#operations/round-admin';
import { AdminService } from './admin.service.js';
import { BettingSuspensionResolver } from './betting-suspension.resolver.js';
import { OperatorActionsResolver } from './operator-actions.resolver.js';
import { RoundReportsResolver } from './round-reports.resolver.js';
import { TableReportsResolver } from './table-reports.resolver.js';

@Module({
  imports: [RoundAdminModule],
  providers: [
    AdminService,
    OperatorActionsResolver,
    RoundReportsResolver,
    BettingSuspensionResolver,
    TableReportsResolver,
  ],
})
export class AdminModule {}
