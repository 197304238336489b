import { Injectable } from '@nestjs/common';
import { isOnLeaderboard, setOnLeaderboard } from '#domain/leaderboard';
import { Database } from '#platform/database';

@Injectable()
export class LeaderboardMembershipService {
  constructor(private readonly database: Database) {}

  isListed(playerId: string): Promise<boolean> {
    return isOnLeaderboard(this.database, playerId);
  }

  setListed(playerId: string, shown: boolean): Promise<void> {
    return setOnLeaderboard(this.database, playerId, shown);
  }
}
