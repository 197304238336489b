import { Module } from '@nestjs/common';
import { holdem } from '#core/games';
import { TableHostModule } from '#domain/table-host';
import { EventHubModule } from '../../graphql/event-hub.module.js';
import { RECEIPT_WEIGHT } from '../../limits/weights.js';
import type { GameApi } from '../game-api.js';
import { HoldemHandsResolver } from './holdem-hands.resolver.js';
import { HoldemOutcomeModel } from './holdem.model.js';
import { HoldemResolver, HOLDEM_TABLE_RESOLVERS } from './holdem.resolver.js';

@Module({
  imports: [EventHubModule, TableHostModule],
  providers: [HoldemResolver, HoldemHandsResolver, ...HOLDEM_TABLE_RESOLVERS],
})
class HoldemModule {}

export const holdemApi: GameApi = {
  id: holdem.id,
  module: HoldemModule,
  outcomeType: HoldemOutcomeModel,
  costs: { weights: { 'HoldemHand.receipt': RECEIPT_WEIGHT }, lengths: { 'HoldemPot.winners': 2 } },
};
