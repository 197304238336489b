import { Field, Float, Int, ObjectType } from '@nestjs/graphql';
import type { StakeLimits } from '#core/common';
import type { Fraction, Pace } from '#core/games';
import { Chips } from '../graphql/scalars.js';

@ObjectType('Fraction', { description: 'An exact ratio in lowest terms.' })
export class FractionModel implements Fraction {
  @Field({ description: 'In decimal digits.' })
  numerator!: string;

  @Field({ description: 'In decimal digits.' })
  denominator!: string;

  @Field(() => Float, { description: 'The ratio times 100, for display.' })
  percent!: number;
}

@ObjectType('Pace', { description: 'The windows and seats of a paced game.' })
export class PaceModel implements Pace {
  @Field(() => Int, { description: 'From opening to the draw.' })
  bettingWindowMs!: number;

  @Field(() => Int, { description: 'How long the result shows, from the settlement.' })
  resultWindowMs!: number;

  @Field(() => Int, { description: 'The pause after that.' })
  renewalWindowMs!: number;

  @Field(() => Int, { description: 'How many players may have an open stake at once.' })
  maxPlayers!: number;

  @Field(() => Int, { nullable: true, description: 'How many bets a shared round takes, cancelled ones included.' })
  maxEntries?: number;
}

@ObjectType({ isAbstract: true })
export class StakeLimitsModel implements StakeLimits {
  @Field(() => Chips, { description: 'The lowest stake of one bet.' })
  minStake!: number;

  @Field(() => Chips, { description: 'The highest stake of one bet.' })
  maxStake!: number;
}
