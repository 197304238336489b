import { Args, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { holdem as game, type HoldemView } from '#core/games';
import { findGameRules } from '#domain/rooms';
import { TableService, type TableView } from '#domain/table-host';
import { Allow } from '../../access/allow.js';
import { PlayerId } from '../../access/caller.js';
import { createResultUnion } from '../../graphql/refusal.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { createTableResolvers } from '../../tables/table-resolver.js';
import { HoldemTableModel } from './holdem-table.model.js';
import { HoldemMoveInput, HoldemSeedInput, JoinHoldemTableInput, OpenHoldemTableInput } from './holdem.input.js';
import { SEED_NOTICE, SitOutHoldemInput, TopUpHoldemInput } from './holdem.input.js';
import { HoldemRulesModel } from './holdem.model.js';

const result = createResultUnion('HoldemTableResult', HoldemTableModel);
const toModel = (view: TableView<HoldemView>): HoldemTableModel => ({ ...view, offer: view.offering.offer });

export const HOLDEM_TABLE_RESOLVERS = createTableResolvers({
  game,
  name: 'Holdem',
  model: HoldemTableModel,
  result,
  toModel,
  open: { input: OpenHoldemTableInput, isPrivate: false },
  join: JoinHoldemTableInput,
});

@Resolver(() => RoomModel)
export class HoldemResolver {
  constructor(private readonly tables: TableService) {}

  @Mutation(() => result, { description: 'Folds, checks, calls, bets or raises.' })
  @Allow('player')
  async playHoldem(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The move.' }) input: HoldemMoveInput,
  ): Promise<HoldemTableModel> {
    const move = { type: input.move.toLowerCase(), ...(typeof input.to === 'number' && { to: input.to }) };
    return toModel(await this.tables.playMove({ playerId, game }, input, move));
  }

  @Mutation(() => result, { description: 'Adds chips to the stack, while the caller is not in a hand.' })
  @Allow('player')
  async topUpHoldem(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The chips.' }) input: TopUpHoldemInput,
  ): Promise<HoldemTableModel> {
    return toModel(await this.tables.topUp({ playerId, game }, input, input.chips));
  }

  @Mutation(() => result, { description: 'Sits out, or comes back.' })
  @Allow('player')
  async sitOutHoldem(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The choice.' }) input: SitOutHoldemInput,
  ): Promise<HoldemTableModel> {
    return toModel(await this.tables.sitOut({ playerId, game }, input, input.isSittingOut));
  }

  @Mutation(() => result, { description: "Replaces the seat's client seed, from the next deal." })
  @Allow('player')
  async setHoldemSeed(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The seed.' }) input: HoldemSeedInput,
  ): Promise<HoldemTableModel> {
    return toModel(await this.tables.setClientSeed({ playerId, game }, input, input.clientSeed));
  }

  @ResolveField(() => HoldemRulesModel, { nullable: true, description: 'Null if the game is off.' })
  holdem(@Parent() { current }: RoomModel): HoldemRulesModel | undefined {
    const rules = findGameRules(current, game);
    return rules && { ...rules, seedNotice: SEED_NOTICE };
  }
}
