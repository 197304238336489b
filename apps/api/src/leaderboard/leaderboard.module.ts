import { Module } from '@nestjs/common';
import { LeaderboardService } from '#domain/leaderboard';
import { PlayersApiModule } from '../players/players.module.js';
import { LeaderboardMembershipService } from './leaderboard-membership.service.js';
import { LeaderboardResolver } from './leaderboard.resolver.js';

@Module({
  imports: [PlayersApiModule],
  providers: [LeaderboardService, LeaderboardMembershipService, LeaderboardResolver],
})
export class LeaderboardApiModule {}
