import { Args, Field, InputType, Int, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { splitWords } from '#core/common';
import { craps as game, listCrapsOdds, type CrapsView } from '#core/games';
import { findGameRules } from '#domain/rooms';
import { TableService, type TableView } from '#domain/table-host';
import { Allow } from '../../access/allow.js';
import { PlayerId } from '../../access/caller.js';
import { createResultUnion } from '../../graphql/refusal.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { createTableResolvers } from '../../tables/table-resolver.js';
import { BettingInput, TableBetInput, TurnInput } from '../../tables/table.input.js';
import { CrapsTableModel } from './craps-table.model.js';
import { CrapsRulesModel } from './craps.model.js';

@InputType({ description: 'A craps bet.' })
class CrapsBetInput extends TableBetInput {
  @Field({ description: "One of the table's `offers`, such as `pass` or `place 6`." })
  selection!: string;
}

@InputType({ description: 'A standing bet.' })
class TakeDownCrapsBetInput extends BettingInput {
  @Field(() => Int, { description: "The bet's `position`." })
  position!: number;
}

const ODDS = listCrapsOdds();

const result = createResultUnion('CrapsTableResult', CrapsTableModel);
const toModel = (view: TableView<CrapsView>): CrapsTableModel => ({ ...view, offers: view.offering.offers });

export const CRAPS_TABLE_RESOLVERS = createTableResolvers({
  game,
  name: 'Craps',
  model: CrapsTableModel,
  result,
  toModel,
});

@Resolver(() => RoomModel)
export class CrapsResolver {
  constructor(private readonly tables: TableService) {}

  @Mutation(() => result, { description: 'Places a bet, opening a round if none is running.' })
  @Allow('player')
  async betCraps(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The bet.' }) input: CrapsBetInput,
  ): Promise<CrapsTableModel> {
    const selection = splitWords(input.selection).join(' ');
    return toModel(
      await this.tables.playMove({ playerId, game }, input, { type: 'bet', selection, stake: input.stake }),
    );
  }

  @Mutation(() => result, { description: 'Refunds a standing bet. A flat bet takes its odds with it.' })
  @Allow('player')
  async takeDownCrapsBet(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The bet.' }) input: TakeDownCrapsBetInput,
  ): Promise<CrapsTableModel> {
    return toModel(
      await this.tables.playMove({ playerId, game }, input, { type: 'take_down', position: input.position }),
    );
  }

  @Mutation(() => result, { description: 'Rolls the dice at a private table.' })
  @Allow('player')
  async rollCraps(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The table.' }) input: TurnInput,
  ): Promise<CrapsTableModel> {
    return toModel(await this.tables.playMove({ playerId, game }, input, { type: 'roll' }));
  }

  @ResolveField(() => CrapsRulesModel, { nullable: true, description: 'Null if the game is off.' })
  craps(@Parent() { current }: RoomModel): CrapsRulesModel | undefined {
    const rules = findGameRules(current, game);
    return rules && { ...rules, bets: ODDS };
  }
}
