import { Args, Int, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { LimitsView } from '#domain/players';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { Chips } from '../graphql/scalars.js';
import { PlayerModel } from '../players/player.model.js';
import { SelfLimitsModel, SelfLimitsResult } from './self-limits.model.js';
import { SelfLimitsService } from './self-limits.service.js';

@Resolver(() => PlayerModel)
export class SelfLimitsResolver {
  constructor(private readonly selfLimits: SelfLimitsService) {}

  @ResolveField(() => SelfLimitsModel, { description: 'Their daily loss limit and their break.' })
  limits(@Parent() { id }: PlayerModel): Promise<LimitsView> {
    return this.selfLimits.getLimits(id);
  }

  @Mutation(() => SelfLimitsResult, {
    description: 'A lower limit holds at once; a higher one, or none, after 24 hours.',
  })
  @Allow('player')
  setDailyLossLimit(
    @PlayerId() playerId: string,
    @Args('chips', { type: () => Chips, nullable: true, description: 'The limit. Null for none.' })
    chips?: number | null,
  ): Promise<LimitsView> {
    return this.selfLimits.setDailyLossLimit(playerId, chips);
  }

  @Mutation(() => SelfLimitsResult, {
    description: 'Stops new stakes at once. A break that is cut short still runs for the next 24 hours.',
  })
  @Allow('player')
  takeBreak(
    @PlayerId() playerId: string,
    @Args('hours', { type: () => Int, description: 'From now, up to 8,760. 0 ends a break as early as it may.' })
    hours: number,
    @Args('extendOnly', { defaultValue: false, description: 'Keep a running break that ends later.' })
    extendOnly: boolean,
  ): Promise<LimitsView> {
    return this.selfLimits.takeBreak(playerId, hours, extendOnly);
  }
}
