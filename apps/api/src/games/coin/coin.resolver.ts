import { Args, Field, InputType, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { coin, COIN_RETURN_TO_PLAYER, type CoinSide } from '#core/games';
import type { UnverifiedPrincipal } from '#domain/players';
import { findGameRules } from '#domain/rooms';
import { BettingService } from '#domain/draw-host';
import type { BetView } from '#domain/wagering';
import { AllowBettor } from '../../access/allow.js';
import { Bettor } from '../../access/caller.js';
import { StakeInput } from '../../bets/bet.input.js';
import { BetResult } from '../../bets/bet.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { CoinRulesModel, CoinSideEnum } from './coin.model.js';

@InputType({ description: 'A stake on a coin flip.' })
class FlipCoinInput extends StakeInput {
  @Field(() => CoinSideEnum, { description: 'The call.' })
  side!: CoinSide;
}

@Resolver(() => RoomModel)
export class CoinResolver {
  constructor(private readonly betting: BettingService) {}

  @Mutation(() => BetResult, { description: 'Flips a coin. The bet in the reply is already settled.' })
  @AllowBettor()
  flipCoin(
    @Bettor() bettor: UnverifiedPrincipal,
    @Args('input', { description: 'The flip.' }) input: FlipCoinInput,
  ): Promise<BetView> {
    return this.betting.placeBet(bettor, coin, input, { selection: input.side, stake: input.stake });
  }

  @ResolveField(() => CoinRulesModel, { nullable: true, description: 'Null if the coin flip is off.' })
  coin(@Parent() { current }: RoomModel): CoinRulesModel | undefined {
    const rules = findGameRules(current, coin);
    return rules && { ...rules, returnToPlayer: COIN_RETURN_TO_PLAYER };
  }
}
