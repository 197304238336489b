import { Field, Int, ObjectType } from '@nestjs/graphql';
import type { Fraction, Pace, PocketColour, RouletteOutcome } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { FractionModel, PaceModel, StakeLimitsModel } from '../../rooms/rules.model.js';

const ColourEnum = registerDescribedEnum<PocketColour>('PocketColour', 'The colour of a roulette pocket.', {
  RED: 'One of the 18 red numbers.',
  BLACK: 'One of the 18 black numbers.',
  GREEN: 'Zero.',
});

@ObjectType('RouletteOutcome', { description: 'Where the ball landed.' })
export class RouletteOutcomeModel implements RouletteOutcome {
  @Field(() => Int, { description: 'From 0 to 36.' })
  pocket!: number;

  @Field(() => ColourEnum, { description: 'Its colour.' })
  colour!: PocketColour;
}

@ObjectType('RouletteSelection', { description: 'A place for chips on the layout.' })
class RouletteSelectionModel {
  @Field({ description: 'Its stored form, such as `split 17 20`.' })
  name!: string;

  @Field(() => [Int], { description: 'The pockets that win it.' })
  pockets!: readonly number[];

  @Field(() => Int, { description: 'What a win returns, as a multiple of the stake.' })
  multiple!: number;

  @Field(() => FractionModel, { description: 'The expected return per chip staked.' })
  returnToPlayer!: Fraction;
}

@ObjectType('RouletteRules', { description: "A room's single-zero roulette." })
export class RouletteRulesModel extends StakeLimitsModel {
  @Field(() => [RouletteSelectionModel], { description: 'All 157 selections.' })
  selections!: RouletteSelectionModel[];

  @Field(() => PaceModel, { nullable: true, description: 'Null where each player spins alone, instantly.' })
  pace!: Pace | null;
}
