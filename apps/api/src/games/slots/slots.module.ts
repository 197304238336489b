import { Module } from '@nestjs/common';
import { slots } from '#core/games';
import { DrawHostModule } from '#domain/draw-host';
import type { GameApi } from '../game-api.js';
import { SlotsRulesResolver } from './slots-rules.resolver.js';
import { SlotsOutcomeModel } from './slots.model.js';
import { SlotsResolver } from './slots.resolver.js';

@Module({ imports: [DrawHostModule], providers: [SlotsResolver, SlotsRulesResolver] })
class SlotsModule {}

export const slotsApi: GameApi = {
  id: slots.id,
  module: SlotsModule,
  outcomeType: SlotsOutcomeModel,
  costs: {
    weights: {
      'SlotsRules.odds': 100,
      // Each distinct stake enumerates the reels again.
      'SlotsRules.odds(stake)': 5_000,
    },
  },
};
