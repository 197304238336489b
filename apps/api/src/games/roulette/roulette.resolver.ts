import { Args, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { roulette, listRouletteOdds } from '#core/games';
import type { UnverifiedPrincipal } from '#domain/players';
import { findGameRules } from '#domain/rooms';
import { BettingService, SharedRoundService } from '#domain/draw-host';
import type { BetView } from '#domain/wagering';
import { Allow, AllowBettor } from '../../access/allow.js';
import { Bettor, PlayerId } from '../../access/caller.js';
import { BetResult, BetSlipModel, BetSlipResult } from '../../bets/bet.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { CancelRouletteBetInput, RouletteBetInput, RouletteBetsInput } from './roulette.input.js';
import { RouletteRulesModel } from './roulette.model.js';

@Resolver(() => RoomModel)
export class RouletteResolver {
  /** Keyed by the rules object, which `RoomService` caches for each version. */
  private readonly rulesModels = new WeakMap<object, RouletteRulesModel>();

  constructor(
    private readonly betting: BettingService,
    private readonly tables: SharedRoundService,
  ) {}

  @Mutation(() => BetResult, {
    description: "Bets on the table's round, opening one if it is idle. In an instant room, spins and settles at once.",
  })
  @AllowBettor()
  placeRouletteBet(
    @Bettor() bettor: UnverifiedPrincipal,
    @Args('input', { description: 'The bet.' }) input: RouletteBetInput,
  ): Promise<BetView> {
    return this.betting.placeBet(bettor, roulette, input, input);
  }

  @Mutation(() => BetSlipResult, { description: 'Like `placeRouletteBet`, for several bets: all are taken, or none.' })
  @AllowBettor()
  async placeRouletteBets(
    @Bettor() bettor: UnverifiedPrincipal,
    @Args('input', { description: 'The bets.' }) input: RouletteBetsInput,
  ): Promise<BetSlipModel> {
    return new BetSlipModel(await this.betting.placeBets(bettor, roulette, input, input.bets));
  }

  @Mutation(() => BetResult, { description: "Refunds the caller's latest standing bet, while betting is open." })
  @Allow('player')
  cancelRouletteBet(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The table.' }) { room, requestId }: CancelRouletteBetInput,
  ): Promise<BetView> {
    return this.tables.cancelLatestBet(playerId, roulette, room, requestId);
  }

  @ResolveField(() => RouletteRulesModel, { nullable: true, description: 'Null if roulette is off.' })
  roulette(@Parent() { current }: RoomModel): RouletteRulesModel | undefined {
    const rules = findGameRules(current, roulette);
    return (
      rules && this.rulesModels.getOrInsertComputed(rules, () => ({ ...rules, selections: listRouletteOdds(rules) }))
    );
  }
}
