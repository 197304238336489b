import { Module } from '@nestjs/common';
import { roulette } from '#core/games';
import { RoundAdminModule } from '#operations/round-admin';
import { EventHubModule } from '../../graphql/event-hub.module.js';
import { QUERY_WEIGHT } from '../../limits/weights.js';
import type { GameApi } from '../game-api.js';
import { RouletteAdminResolver } from './roulette-admin.resolver.js';
import { RouletteTableResolver } from './roulette-table.resolver.js';
import { RouletteOutcomeModel } from './roulette.model.js';
import { RouletteResolver } from './roulette.resolver.js';

@Module({
  imports: [EventHubModule, RoundAdminModule],
  providers: [RouletteResolver, RouletteAdminResolver, RouletteTableResolver],
})
class RouletteModule {}

export const rouletteApi: GameApi = {
  id: roulette.id,
  module: RouletteModule,
  outcomeType: RouletteOutcomeModel,
  costs: {
    weights: {
      'Room.roulette': 100,
      'RouletteTable.players': QUERY_WEIGHT,
      'RouletteTable.recentRounds': QUERY_WEIGHT,
    },
    itemWeights: { 'Query.rouletteTables': 20 },
    lengths: { 'RouletteTable.players': 50, 'RouletteRules.selections': 157 },
  },
};
