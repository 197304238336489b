import { Args, InputType, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { slots, type SlotsRules, SPIN } from '#core/games';
import type { UnverifiedPrincipal } from '#domain/players';
import { findGameRules } from '#domain/rooms';
import { BettingService } from '#domain/draw-host';
import type { BetView } from '#domain/wagering';
import { AllowBettor } from '../../access/allow.js';
import { Bettor } from '../../access/caller.js';
import { StakeInput } from '../../bets/bet.input.js';
import { BetResult } from '../../bets/bet.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { SlotsRulesModel } from './slots.model.js';

@InputType({ description: 'A stake on the slot machine.' })
class SpinSlotsInput extends StakeInput {}

@Resolver(() => RoomModel)
export class SlotsResolver {
  constructor(private readonly betting: BettingService) {}

  @Mutation(() => BetResult, {
    description:
      'Spins. In a paced room the bet is open, and `playerEvents` brings its result; otherwise it is settled.',
  })
  @AllowBettor()
  spinSlots(
    @Bettor() bettor: UnverifiedPrincipal,
    @Args('input', { description: 'The spin.' }) input: SpinSlotsInput,
  ): Promise<BetView> {
    return this.betting.placeBet(bettor, slots, input, { selection: SPIN, stake: input.stake });
  }

  @ResolveField(() => SlotsRulesModel, { nullable: true, description: 'Null if slots are off.' })
  slots(@Parent() { current }: RoomModel): SlotsRules | undefined {
    return findGameRules(current, slots);
  }
}
