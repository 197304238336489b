import { Field, Int, ObjectType } from '@nestjs/graphql';
import type { Card, HandCategory, HoldemEvent, HoldemPhase, HoldemPlayerView, HoldemPot } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { MADE_HANDS } from '../../tables/poker-hands.js';

export const HoldemPhaseEnum = registerDescribedEnum<HoldemPhase>('HoldemPhase', 'How far a hand has come.', {
  WAITING: 'No cards have been dealt.',
  PREFLOP: 'Betting on the hole cards.',
  FLOP: 'Three cards are on the board.',
  TURN: 'Four cards are on the board.',
  RIVER: 'Five cards are on the board.',
  OVER: 'The pots have been paid.',
});

const PokerHandEnum = registerDescribedEnum<HandCategory>('PokerHand', 'What the best five cards make.', {
  ...MADE_HANDS,
  PAIR: 'Two of one rank.',
  HIGH_CARD: 'Anything less.',
});

const HoldemPlayerStatusEnum = registerDescribedEnum<HoldemPlayerView['status']>(
  'HoldemPlayerStatus',
  "A player's standing in a hand.",
  {
    ACTIVE: 'In the hand, with chips behind.',
    ALL_IN: 'In the hand, with no chips left to bet.',
    FOLDED: 'Out of the hand.',
  },
);

const HoldemActionTypeEnum = registerDescribedEnum<HoldemEvent['type']>('HoldemActionType', 'A line of the betting.', {
  SMALL_BLIND: 'Posted the small blind.',
  BIG_BLIND: 'Posted the big blind.',
  FOLD: 'Gave the hand up.',
  CHECK: 'Passed without betting.',
  CALL: 'Matched the bet, or as much of it as the stack allowed.',
  BET: "Made the street's first bet.",
  RAISE: 'Raised the bet.',
});

const HoldemActionCauseEnum = registerDescribedEnum<HoldemEvent['cause']>(
  'HoldemActionCause',
  'Why an action happened.',
  {
    PLAYER: 'The player chose it.',
    RULE: 'The rules called for it, as with a blind.',
    TIMEOUT: 'The turn ran out.',
    LEAVE: 'The player left the table.',
  },
);

@ObjectType('HoldemPlayer', { description: 'A seat that was dealt in.' })
export class HoldemPlayerModel implements HoldemPlayerView {
  @Field(() => Int, { description: "The seat's number." })
  seat!: number;

  @Field(() => HoldemPlayerStatusEnum, { description: 'Its standing in the hand.' })
  status!: HoldemPlayerView['status'];

  @Field(() => Chips, { description: 'At the deal.' })
  startingStack!: number;

  @Field(() => Chips, { description: 'The chips not yet bet. After the hand, the stack that it leaves.' })
  stack!: number;

  @Field(() => Chips, { description: 'On this street.' })
  bet!: number;

  @Field(() => Chips, { description: 'Over the whole hand, less `uncalled`.' })
  putIn!: number;

  @Field(() => Chips, { description: 'Given back because nobody matched it.' })
  uncalled!: number;

  @Field(() => Chips, { description: 'Its share of the pots.' })
  won!: number;

  @Field(() => [String], { nullable: true, description: "Null unless they are the viewer's own, or were shown down." })
  hole!: readonly Card[] | null;

  @Field(() => PokerHandEnum, { nullable: true, description: 'Null unless it was shown down.' })
  hand!: HandCategory | null;
}

@ObjectType('HoldemAction', { description: 'One line of the betting.' })
export class HoldemActionModel implements HoldemEvent {
  @Field(() => HoldemPhaseEnum, { description: 'When it happened.' })
  street!: HoldemPhase;

  @Field(() => Int, { description: 'Who did it.' })
  seat!: number;

  @Field(() => HoldemActionTypeEnum, { description: 'What they did.' })
  type!: HoldemEvent['type'];

  @Field(() => Chips, { description: 'The chips that it added.' })
  chips!: number;

  @Field(() => Chips, { description: "The seat's whole bet on the street afterwards." })
  to!: number;

  @Field({ description: 'Whether it left the seat with no chips.' })
  isAllIn!: boolean;

  @Field(() => HoldemActionCauseEnum, { description: 'Why it happened.' })
  cause!: HoldemEvent['cause'];
}

@ObjectType('HoldemWinner', { description: "A seat's share of a pot." })
class HoldemWinnerModel {
  @Field(() => Int, { description: 'The seat.' })
  seat!: number;

  @Field(() => Chips, { description: 'Its share.' })
  chips!: number;
}

@ObjectType('HoldemPot', { description: 'The main pot or a side pot.' })
export class HoldemPotModel implements HoldemPot {
  @Field(() => Chips, { description: 'Its size.' })
  chips!: number;

  @Field(() => [Int], { description: 'Who could win it.' })
  eligibleSeats!: readonly number[];

  @Field(() => [HoldemWinnerModel], { description: 'Who did.' })
  winners!: HoldemPot['winners'];
}
