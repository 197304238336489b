import { Module } from '@nestjs/common';
import { CashierModule } from '#domain/cashier';
import { CashierTermsResolver } from './cashier-terms.resolver.js';
import { CashierResolver } from './cashier.resolver.js';
import { TransferQueryService } from './transfer-query.service.js';
import { TransferReportsResolver } from './transfer-reports.resolver.js';

@Module({
  imports: [CashierModule],
  providers: [TransferQueryService, CashierResolver, CashierTermsResolver, TransferReportsResolver],
})
export class CashierApiModule {}
