import { Module } from '@nestjs/common';
import { PlayersModule } from '#domain/players';
import { RoomsModule } from '#domain/rooms';
import { BetHistoryService } from './bet-history.service.js';
import { ReceiptService } from './receipt.service.js';

const providers = [BetHistoryService, ReceiptService];

@Module({ imports: [PlayersModule, RoomsModule], providers, exports: [RoomsModule, ...providers] })
export class WageringModule {}
