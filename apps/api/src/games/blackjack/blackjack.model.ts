import { Field, Float, Int, ObjectType } from '@nestjs/graphql';
import type {
  BlackjackCardsView,
  BlackjackHandView,
  BlackjackResult,
  BlackjackRules,
  BlackjackView,
  Card,
} from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { StakeLimitsModel } from '../../rooms/rules.model.js';

const BlackjackResultEnum = registerDescribedEnum<BlackjackResult>('BlackjackResult', 'How a hand ended.', {
  BLACKJACK: 'An ace and a ten as dealt: returns 2.5 times the stake.',
  WIN: 'Returns twice the stake.',
  PUSH: 'Returns the stake.',
  SURRENDER: 'Returns half the stake.',
  LOSE: 'The dealer had more.',
  BUST: 'It went over 21.',
});

@ObjectType({ isAbstract: true })
class CardsModel implements BlackjackCardsView {
  @Field(() => [String], { description: 'The face-up cards. Rank then suit, such as `As` or `Td`.' })
  cards!: readonly Card[];

  @Field(() => Int, { description: 'Their best total.' })
  total!: number;

  @Field({ description: 'Whether an ace counts as 11.' })
  isSoft!: boolean;
}

@ObjectType('BlackjackDealer', { description: "The dealer's hand." })
class BlackjackDealerModel extends CardsModel {
  @Field({ description: 'Whether a second card lies face down.' })
  hasHiddenCard!: boolean;
}

@ObjectType('BlackjackHand', { description: "A player's hand. A split makes another for the same seat." })
class BlackjackHandModel extends CardsModel implements BlackjackHandView {
  @Field(() => Int, { description: 'Whose it is.' })
  seat!: number;

  @Field(() => Chips, { description: 'With its double, without insurance.' })
  stake!: number;

  @Field({ description: 'Whether it was doubled.' })
  isDoubled!: boolean;

  @Field({ description: 'Whether it comes from a split.' })
  isSplit!: boolean;

  @Field({ description: 'Whether the next move is for this hand.' })
  isToAct!: boolean;

  @Field(() => Chips, { description: '0 without insurance.' })
  insuranceStake!: number;

  @Field(() => Chips, { nullable: true, description: 'Null without insurance, or before the dealer peeks.' })
  insuranceReturned!: number | null;

  @Field(() => BlackjackResultEnum, { nullable: true, description: 'Null until it is paid.' })
  result!: BlackjackResult | null;

  @Field(() => Chips, { nullable: true, description: 'What it paid back, without insurance. Null until then.' })
  returned!: number | null;
}

@ObjectType('BlackjackOutcome', { description: 'The cards of a round of blackjack.' })
export class BlackjackOutcomeModel {
  @Field(() => BlackjackDealerModel, { description: "The dealer's hand." })
  dealer!: BlackjackView['dealer'];

  @Field(() => [BlackjackHandModel], { description: 'In playing order.' })
  hands!: readonly BlackjackHandView[];
}

@ObjectType('BlackjackRules', { description: "A room's blackjack." })
export class BlackjackRulesModel extends StakeLimitsModel implements BlackjackRules {
  @Field(() => Int, { description: 'At a shared table.' })
  seats!: number;

  @Field(() => Int, { description: 'At a shared table, from the first bet to the deal.' })
  bettingWindowMs!: number;

  @Field(() => Int, { description: 'How long a decision may take at a shared table.' })
  turnTimeoutMs!: number;

  @Field(() => Int, { description: 'How long it may take at a private one.' })
  privateTurnTimeoutMs!: number;

  @Field(() => Int, { description: 'In the shoe, which is fresh for every round.' })
  decks!: number;

  @Field(() => Int, { description: 'Soft or hard.' })
  dealerStandsOn!: number;

  @Field(() => Int, { description: 'How many hands a seat can split into.' })
  maxHands!: number;

  @Field(() => Float, { description: 'Under basic strategy, at stakes that lose nothing to rounding.' })
  houseEdgePercent!: number;

  @Field(() => Float, { description: 'The same, for a player who never surrenders.' })
  houseEdgeWithoutSurrenderPercent!: number;
}
