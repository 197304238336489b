import { ArgsType, Field, ID, Int, ObjectType } from '@nestjs/graphql';
import { type LeaderboardEntry, type Ranking, RANKINGS } from '#domain/leaderboard';
import { registerDescribedEnum } from '../graphql/enums.js';
import { MAX_PAGE_SIZE } from '../graphql/limits.js';
import { Chips, ChipsDelta, ChipsTotal, Count } from '../graphql/scalars.js';
import { PublicPlayerModel } from '../players/public-player.model.js';

const RankingEnum = registerDescribedEnum(
  'LeaderboardRanking',
  'What a leaderboard is ordered by, highest first.',
  RANKINGS,
);

@ArgsType()
export class LeaderboardArgs {
  @Field(() => ID, { nullable: true, description: 'One game. Without it, all games together.' })
  game?: string | null;

  @Field(() => RankingEnum, { defaultValue: 'NET', description: 'The order.' })
  by!: Ranking;

  @Field(() => Int, { defaultValue: 20, description: `How many players, from 1 to ${MAX_PAGE_SIZE}.` })
  first!: number;
}

@ObjectType('LeaderboardEntry', { description: "One player's place, over all their play." })
export class LeaderboardEntryModel implements LeaderboardEntry {
  @Field(() => Int, { description: 'From 1. Players who tie share a rank.' })
  rank!: number;

  @Field(() => PublicPlayerModel, { description: 'Who it is.' })
  player!: PublicPlayerModel;

  @Field(() => Count, { description: 'Finished rounds.' })
  rounds!: number;

  @Field(() => ChipsDelta, { description: '`exactNet`, clamped to ±(2^53 - 1).' })
  net!: number;

  @Field(() => ChipsTotal, { description: 'Returned less staked.' })
  exactNet!: string;

  @Field(() => Chips, { description: 'The largest gain in one round.' })
  biggestWin!: number;
}
