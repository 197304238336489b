import { Entity, PrimaryColumn } from 'typeorm';

/** A player who has opted in to the leaderboard. */
@Entity('leaderboard_members')
export class LeaderboardMemberEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;
}
