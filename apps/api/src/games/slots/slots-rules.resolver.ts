import { Args, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { LRUCache } from 'lru-cache';
import { checkStake } from '#core/common';
import { type SlotsOdds, calculateSlotsOdds, type SlotsRules } from '#core/games';
import { Chips } from '../../graphql/scalars.js';
import { SlotsOddsModel, SlotsRulesModel } from './slots.model.js';

@Resolver(() => SlotsRulesModel)
export class SlotsRulesResolver {
  private readonly oddsCache = new LRUCache<string, SlotsOdds>({ max: 1_000 });

  @ResolveField(() => SlotsOddsModel, { description: 'The odds of this paytable.' })
  odds(
    @Parent() rules: SlotsRules,
    @Args('stake', { type: () => Chips, nullable: true, description: 'Include the rounding at this stake.' })
    stake?: number | null,
  ): SlotsOdds {
    if (typeof stake === 'number') checkStake(stake, rules);
    const key = JSON.stringify([stake, rules.paytable]);
    const odds = this.oddsCache.get(key) ?? calculateSlotsOdds(rules.paytable, stake ?? undefined);
    this.oddsCache.set(key, odds);
    return odds;
  }
}
