import { Module } from '@nestjs/common';
import { coin } from '#core/games';
import { DrawHostModule } from '#domain/draw-host';
import type { GameApi } from '../game-api.js';
import { CoinOutcomeModel } from './coin.model.js';
import { CoinResolver } from './coin.resolver.js';

@Module({ imports: [DrawHostModule], providers: [CoinResolver] })
class CoinModule {}

export const coinApi: GameApi = {
  id: coin.id,
  module: CoinModule,
  outcomeType: CoinOutcomeModel,
};
