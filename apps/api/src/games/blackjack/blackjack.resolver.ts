import { Args, Field, InputType, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Refusal } from '#core/common';
import { blackjack as game, BLACKJACK_FIXED_RULES, type BlackjackMoveName, type BlackjackView } from '#core/games';
import { findGameRules } from '#domain/rooms';
import { TableService, type TableView } from '#domain/table-host';
import { Allow } from '../../access/allow.js';
import { PlayerId } from '../../access/caller.js';
import { createResultUnion } from '../../graphql/refusal.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { createTableResolvers } from '../../tables/table-resolver.js';
import { TableBetInput, TurnInput } from '../../tables/table.input.js';
import { BlackjackMoveEnum, BlackjackTableModel } from './blackjack-table.model.js';
import { BlackjackRulesModel } from './blackjack.model.js';

@InputType({ description: 'A decision in blackjack.' })
class BlackjackMoveInput extends TurnInput {
  @Field(() => BlackjackMoveEnum, { description: "One of the table's `offers`, other than BET." })
  move!: BlackjackMoveName;
}

const result = createResultUnion('BlackjackTableResult', BlackjackTableModel);
const toModel = (view: TableView<BlackjackView>): BlackjackTableModel => ({ ...view, offers: view.offering.offers });

export const BLACKJACK_TABLE_RESOLVERS = createTableResolvers({
  game,
  name: 'Blackjack',
  model: BlackjackTableModel,
  result,
  toModel,
});

@Resolver(() => RoomModel)
export class BlackjackResolver {
  constructor(private readonly tables: TableService) {}

  @Mutation(() => result, {
    description: 'Stakes a hand. A private table deals at once, and a shared one when its betting window ends.',
  })
  @Allow('player')
  async betBlackjack(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The bet.' }) input: TableBetInput,
  ): Promise<BlackjackTableModel> {
    return toModel(await this.tables.playMove({ playerId, game }, input, { type: 'bet', stake: input.stake }));
  }

  @Mutation(() => result, { description: 'Makes a decision, or takes a bet down.' })
  @Allow('player')
  async playBlackjack(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The move.' }) input: BlackjackMoveInput,
  ): Promise<BlackjackTableModel> {
    if (input.move === 'BET') throw new Refusal('INVALID_INPUT', 'move: a bet has a stake, so use betBlackjack.');
    return toModel(await this.tables.playMove({ playerId, game }, input, { type: input.move.toLowerCase() }));
  }

  @ResolveField(() => BlackjackRulesModel, { nullable: true, description: 'Null if the game is off.' })
  blackjack(@Parent() { current }: RoomModel): BlackjackRulesModel | undefined {
    const rules = findGameRules(current, game);
    return rules && { ...rules, ...BLACKJACK_FIXED_RULES };
  }
}
