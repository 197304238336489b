import { Module } from '@nestjs/common';
import { blackjack } from '#core/games';
import { TableHostModule } from '#domain/table-host';
import { EventHubModule } from '../../graphql/event-hub.module.js';
import type { GameApi } from '../game-api.js';
import { BlackjackOutcomeModel } from './blackjack.model.js';
import { BlackjackResolver, BLACKJACK_TABLE_RESOLVERS } from './blackjack.resolver.js';

@Module({ imports: [EventHubModule, TableHostModule], providers: [BlackjackResolver, ...BLACKJACK_TABLE_RESOLVERS] })
class BlackjackModule {}

export const blackjackApi: GameApi = {
  id: blackjack.id,
  module: BlackjackModule,
  outcomeType: BlackjackOutcomeModel,
};
