import { Module } from '@nestjs/common';
import { CashierService } from './cashier.service.js';
import { TransferActivities } from './transfer.activities.js';
import { UnbelievaBoatClient, unbelievaBoatConfig } from './unbelievaboat.js';
import { ConfigModule } from '@nestjs/config';
import { cashierConfig } from './cashier.config.js';

/** For the API, which takes requests and never calls UnbelievaBoat. */
@Module({ imports: [ConfigModule.forFeature(cashierConfig)], providers: [CashierService], exports: [CashierService] })
export class CashierModule {}

/** For the worker, the only process that needs the token. */
@Module({
  imports: [ConfigModule.forFeature(unbelievaBoatConfig)],
  providers: [TransferActivities, UnbelievaBoatClient],
  exports: [TransferActivities],
})
export class TransferActivitiesModule {}
