import { Module } from '@nestjs/common';
import { videoPoker } from '#core/games';
import { TableHostModule } from '#domain/table-host';
import { EventHubModule } from '../../graphql/event-hub.module.js';
import type { GameApi } from '../game-api.js';
import { VideoPokerOutcomeModel } from './video-poker.model.js';
import { VideoPokerResolver, VIDEO_POKER_TABLE_RESOLVERS } from './video-poker.resolver.js';

@Module({ imports: [EventHubModule, TableHostModule], providers: [VideoPokerResolver, ...VIDEO_POKER_TABLE_RESOLVERS] })
class VideoPokerModule {}

export const videoPokerApi: GameApi = {
  id: videoPoker.id,
  module: VideoPokerModule,
  outcomeType: VideoPokerOutcomeModel,
};
