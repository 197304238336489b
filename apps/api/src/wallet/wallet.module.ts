import { Module } from '@nestjs/common';
import { AdjustmentsResolver } from './adjustments.resolver.js';
import { WalletResolver } from './wallet.resolver.js';
import { WalletService } from './wallet.service.js';

@Module({ providers: [WalletService, AdjustmentsResolver, WalletResolver] })
export class WalletModule {}
