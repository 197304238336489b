import { Field, ObjectType } from '@nestjs/graphql';
import type { CoinOutcome, CoinSide, Fraction } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { FractionModel, StakeLimitsModel } from '../../rooms/rules.model.js';

export const CoinSideEnum = registerDescribedEnum<CoinSide>('CoinSide', 'A side of the coin.', {
  HEADS: 'A draw of 0.',
  TAILS: 'A draw of 1.',
});

@ObjectType('CoinOutcome', { description: 'How the coin landed.' })
export class CoinOutcomeModel implements CoinOutcome {
  @Field(() => CoinSideEnum, { description: 'The side that shows.' })
  side!: CoinSide;
}

@ObjectType('CoinRules', { description: "A room's coin flip. The right call returns twice the stake." })
export class CoinRulesModel extends StakeLimitsModel {
  @Field(() => FractionModel, { description: 'The expected return per chip staked.' })
  returnToPlayer!: Fraction;
}
