import { Field, Float, Int, ObjectType } from '@nestjs/graphql';
import type { Fraction, Pace, Paytable, SlotsOdds, SlotsOutcome, SlotsRules, SlotSymbol } from '#core/games';
import { FractionModel, PaceModel, StakeLimitsModel } from '../../rooms/rules.model.js';

@ObjectType('SlotsOutcome', { description: 'Where the reels stopped.' })
export class SlotsOutcomeModel implements SlotsOutcome {
  @Field(() => [String], { description: 'The four symbols, left to right.' })
  reels!: string[];
}

@ObjectType('SlotSymbol', { description: 'A symbol on every reel.' })
class SlotSymbolModel implements SlotSymbol {
  @Field({ description: 'As it appears in an outcome.' })
  name!: string;

  @Field(() => Int, { description: "Its share of a reel's 100 stops." })
  weight!: number;

  @Field({ description: 'Whether it counts towards four different fruits.' })
  fruit!: boolean;

  @Field(() => Float, { description: 'The multiple that four of it return.' })
  fourAlike!: number;

  @Field(() => Float, { description: 'The multiple that three of it return.' })
  threeAlike!: number;
}

@ObjectType('Paytable', { description: 'Multiples of the stake. A return is rounded down to a whole chip.' })
class PaytableModel implements Paytable {
  @Field(() => [SlotSymbolModel], { description: 'In the order in which they fill the stops.' })
  symbols!: SlotSymbol[];

  @Field(() => Float, { description: 'For two pairs.' })
  twoPairs!: number;

  @Field(() => Float, { description: 'For one pair.' })
  onePair!: number;

  @Field(() => Float, { description: 'For four different fruits.' })
  fourFruits!: number;
}

@ObjectType('SlotsOdds', { description: 'Exact, over every combination of the reels.' })
export class SlotsOddsModel implements SlotsOdds {
  @Field(() => FractionModel, { description: 'The expected return per chip staked.' })
  returnToPlayer!: Fraction;

  @Field(() => FractionModel, { description: 'The share of spins that return any chips.' })
  returnsChips!: Fraction;

  @Field(() => FractionModel, { description: 'The share of spins that return more than the stake.' })
  winsMoreThanStake!: Fraction;
}

@ObjectType('SlotsRules', { description: "A room's slot machine." })
export class SlotsRulesModel extends StakeLimitsModel implements SlotsRules {
  @Field(() => PaytableModel, { description: 'What each combination returns.' })
  paytable!: Paytable;

  @Field(() => PaceModel, { nullable: true, description: 'Null where spins are instant.' })
  pace!: Pace | null;
}
