import { Module } from '@nestjs/common';
import { WageringModule } from '#domain/wagering';
import { EventHubModule } from '../graphql/event-hub.module.js';
import { PlayerEventsResolver } from './player-events.resolver.js';
import { PlayerService } from './player.service.js';
import { PlayersResolver } from './players.resolver.js';

@Module({
  imports: [EventHubModule, WageringModule],
  providers: [PlayerService, PlayerEventsResolver, PlayersResolver],
  exports: [PlayerService],
})
export class PlayersApiModule {}
