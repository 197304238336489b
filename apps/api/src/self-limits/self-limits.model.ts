import { Field, ObjectType } from '@nestjs/graphql';
import type { LimitsView } from '#domain/players';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, DateTime } from '../graphql/scalars.js';

@ObjectType('PendingLimit', { description: 'A looser daily loss limit that is waiting out its 24 hours.' })
class PendingLimitModel {
  @Field(() => Chips, { nullable: true, description: 'The limit to come. Null for none.' })
  dailyLoss!: number | null;

  @Field(() => DateTime, { description: 'When it takes over.' })
  from!: number;
}

@ObjectType('SelfLimits', { description: 'The limits that a player has set on their own play, as they now stand.' })
export class SelfLimitsModel implements LimitsView {
  @Field(() => Chips, { nullable: true, description: 'The most that they can lose, net, in one UTC day.' })
  dailyLoss!: number | null;

  @Field(() => Chips, {
    nullable: true,
    description: 'What the limit still lets them stake. Open stakes count as lost.',
  })
  leftToday!: number | null;

  @Field(() => DateTime, { description: 'The next midnight in UTC, when the count starts again.' })
  dayEndsAt!: number;

  @Field(() => PendingLimitModel, { nullable: true, description: 'A loosening that has been asked for.' })
  pending!: PendingLimitModel | null;

  @Field(() => DateTime, { nullable: true, description: 'Null unless they are on a break.' })
  breakEndsAt!: number | null;
}

export const SelfLimitsResult = createResultUnion('SelfLimitsResult', SelfLimitsModel);
