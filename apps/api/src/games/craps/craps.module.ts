import { Module } from '@nestjs/common';
import { craps } from '#core/games';
import { TableHostModule } from '#domain/table-host';
import { EventHubModule } from '../../graphql/event-hub.module.js';
import type { GameApi } from '../game-api.js';
import { CrapsOutcomeModel } from './craps.model.js';
import { CrapsResolver, CRAPS_TABLE_RESOLVERS } from './craps.resolver.js';

@Module({ imports: [EventHubModule, TableHostModule], providers: [CrapsResolver, ...CRAPS_TABLE_RESOLVERS] })
class CrapsModule {}

export const crapsApi: GameApi = {
  id: craps.id,
  module: CrapsModule,
  outcomeType: CrapsOutcomeModel,
  costs: { weights: { 'Room.craps': 100 }, lengths: { 'CrapsRules.bets': 60 } },
};
