import { Field, Float, Int, ObjectType } from '@nestjs/graphql';
import type { Card, VideoPokerHand, VideoPokerView } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { StakeLimitsModel } from '../../rooms/rules.model.js';
import { MADE_HANDS } from '../../tables/poker-hands.js';

const VideoPokerHandEnum = registerDescribedEnum<VideoPokerHand>('VideoPokerHand', 'What five cards make.', {
  ...MADE_HANDS,
  JACKS_OR_BETTER: 'A pair of jacks, queens, kings or aces.',
  NOTHING: 'Anything less.',
});

@ObjectType('VideoPokerPayout', { description: 'A line of the paytable.' })
export class VideoPokerPayoutModel {
  @Field(() => VideoPokerHandEnum, { description: 'The hand.' })
  hand!: VideoPokerHand;

  @Field(() => Int, { description: 'How many times the stake it returns.' })
  multiple!: number;
}

@ObjectType('VideoPokerOutcome', { description: 'The cards of a hand of video poker.' })
export class VideoPokerOutcomeModel {
  @Field(() => [String], { description: 'The five that were dealt. Rank then suit, such as `As` or `Td`.' })
  firstCards!: readonly Card[];

  @Field(() => [Int], { description: 'The places that were held, from 0 to 4.' })
  held!: readonly number[];

  @Field(() => [String], { description: 'The first five, and after the draw the final five.' })
  cards!: readonly Card[];

  @Field(() => VideoPokerHandEnum, { nullable: true, description: 'What `cards` make. Null before the deal.' })
  hand!: VideoPokerHand | null;

  @Field(() => Chips, { description: '0 before the deal.' })
  stake!: number;

  @Field(() => Chips, { nullable: true, description: 'What it paid back. Null before the draw.' })
  returned!: number | null;
}

@ObjectType('VideoPokerRules', { description: "A room's video poker." })
export class VideoPokerRulesModel extends StakeLimitsModel {
  @Field(() => Int, { description: 'After this, all five cards are held.' })
  turnTimeoutMs!: number;

  @Field(() => [VideoPokerPayoutModel], { description: 'Best hand first.' })
  paytable!: VideoPokerView['paytable'];

  @Field(() => Float, {
    nullable: true,
    description: 'With perfect holds. Null where the room pays less than the full paytable.',
  })
  bestPlayReturnPercent!: number | null;
}
