import { Field, Int, ObjectType } from '@nestjs/graphql';
import type {
  CrapsBetKind,
  CrapsBetOdds,
  CrapsPayout,
  CrapsRoll,
  CrapsRollEvent,
  CrapsRules,
  CrapsSelection,
  Fraction,
} from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { Chips } from '../../graphql/scalars.js';
import { FractionModel, StakeLimitsModel } from '../../rooms/rules.model.js';

const CrapsBetKindEnum = registerDescribedEnum<CrapsBetKind>('CrapsBetKind', 'A kind of craps bet.', {
  PASS: 'The line: with the dice.',
  DONT_PASS: 'The line: against the dice. A 12 pushes.',
  COME: 'Like Pass, made while a point stands. It travels to its own number.',
  DONT_COME: "Like Don't Pass, made while a point stands.",
  ODDS_PASS: 'True odds behind Pass.',
  ODDS_DONT_PASS: "True odds behind Don't Pass.",
  ODDS_COME: 'True odds behind a Come bet that has its number.',
  ODDS_DONT_COME: "True odds behind a Don't Come bet that has its number.",
  PLACE: 'The number before a 7, at house odds.',
  BUY: 'The number before a 7, at true odds less a commission.',
  LAY: 'A 7 before the number, at true odds less a commission.',
  FIELD: '2, 3, 4, 9, 10, 11 or 12 on the next roll.',
  BIG: 'The 6 or the 8 before a 7, at even money.',
  HARD: 'The number as a pair, before a 7 or any other way of making it.',
  ANY_SEVEN: 'A 7 on the next roll.',
  ANY_CRAPS: '2, 3 or 12 on the next roll.',
  TOTAL: 'The number on the next roll.',
  HORN: '2, 3, 11 or 12 on the next roll.',
});

const CrapsRollEventEnum = registerDescribedEnum<CrapsRollEvent>('CrapsRollEvent', 'What a roll meant for the line.', {
  NATURAL: '7 or 11 on a come-out.',
  CRAPS: '2, 3 or 12 on a come-out.',
  POINT_SET: 'A come-out set the point.',
  POINT_MADE: 'The point came again.',
  SEVEN_OUT: 'A 7 came before the point.',
  POINT_STANDS: 'Neither the point nor a 7.',
});

@ObjectType({ isAbstract: true })
export class CrapsSelectionModel implements CrapsSelection {
  @Field({ description: 'As a bet names it, such as `pass` or `place 6`.' })
  selection!: string;

  @Field(() => CrapsBetKindEnum, { description: 'The kind of bet.' })
  kind!: CrapsBetKind;

  @Field(() => Int, { nullable: true, description: 'The number that it is on, or has travelled to.' })
  number!: number | null;
}

@ObjectType('CrapsRoll', { description: 'One throw of the dice.' })
class CrapsRollModel implements CrapsRoll {
  @Field(() => [Int], { description: 'The two faces.' })
  dice!: CrapsRoll['dice'];

  @Field(() => Int, { description: 'Their sum.' })
  total!: number;

  @Field(() => CrapsRollEventEnum, { description: 'What it meant for the line.' })
  event!: CrapsRollEvent;
}

@ObjectType('CrapsOutcome', { description: 'The rolls of a round of craps.' })
export class CrapsOutcomeModel {
  @Field(() => [CrapsRollModel], { description: 'The latest 20, oldest first. Its receipt gives them all.' })
  rolls!: readonly CrapsRoll[];

  @Field(() => Int, { description: 'How many there have been.' })
  rollCount!: number;
}

@ObjectType('CrapsPayout', { description: 'What a bet wins on some totals.' })
class CrapsPayoutModel implements CrapsPayout {
  @Field(() => [Int], { description: 'The totals that win.' })
  totals!: readonly number[];

  @Field(() => Int, { description: 'The chips won, after any commission, for every `per` staked.' })
  profit!: number;

  @Field(() => Int, { description: 'The other side of the odds.' })
  per!: number;
}

@ObjectType('CrapsBetOdds', { description: 'The odds of one bet. Odds on a line bet are listed once for each point.' })
class CrapsBetOddsModel extends CrapsSelectionModel implements CrapsBetOdds {
  @Field(() => [CrapsPayoutModel], {
    description: 'For a line or Come bet, those of its first roll. Its number then pays 1:1.',
  })
  payouts!: readonly CrapsPayout[];

  @Field(() => FractionModel, { description: 'The share of a stake that the house keeps on average, before rounding.' })
  houseEdge!: Fraction;

  @Field(() => Chips, { description: 'Less could never win a whole chip.' })
  smallestWinningStake!: number;

  @Field(() => Int, { nullable: true, description: 'For odds: how many times their flat bets they may be.' })
  oddsMultiple!: number | null;
}

@ObjectType('CrapsRules', { description: "A room's craps." })
export class CrapsRulesModel extends StakeLimitsModel implements CrapsRules {
  @Field(() => Int, { description: 'At a shared table.' })
  seats!: number;

  @Field(() => Int, { description: 'How many bets a seat may have standing.' })
  maxBetsPerSeat!: number;

  @Field(() => Int, { description: 'The time before each roll at a shared table.' })
  bettingWindowMs!: number;

  @Field(() => Int, { description: 'How long a private table waits before it rolls by itself.' })
  privateRollTimeoutMs!: number;

  @Field(() => [CrapsBetOddsModel], { description: 'Every bet, with its exact edge.' })
  bets!: readonly CrapsBetOdds[];
}
