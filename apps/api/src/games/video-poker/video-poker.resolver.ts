import { Args, Field, InputType, Int, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { videoPoker as game, getVideoPokerOdds, type VideoPokerView } from '#core/games';
import { findGameRules } from '#domain/rooms';
import { TableService, type TableView } from '#domain/table-host';
import { Allow } from '../../access/allow.js';
import { PlayerId } from '../../access/caller.js';
import { RoomRequestInput } from '../../bets/bet.input.js';
import { createResultUnion } from '../../graphql/refusal.model.js';
import { RoomModel } from '../../rooms/room.model.js';
import { createTableResolvers } from '../../tables/table-resolver.js';
import { TableBetInput, TurnInput } from '../../tables/table.input.js';
import { VideoPokerTableModel } from './video-poker-table.model.js';
import { VideoPokerRulesModel } from './video-poker.model.js';

@InputType({ description: 'A machine for the caller alone.' })
class OpenVideoPokerTableInput extends RoomRequestInput {}

@InputType({ description: 'The cards to keep.' })
class DrawVideoPokerInput extends TurnInput {
  @Field(() => [Int], { description: 'Their places, from 0 to 4. The others are replaced.' })
  hold!: number[];
}

const result = createResultUnion('VideoPokerTableResult', VideoPokerTableModel);
const toModel = (view: TableView<VideoPokerView>): VideoPokerTableModel => ({ ...view, offer: view.offering.offer });

export const VIDEO_POKER_TABLE_RESOLVERS = createTableResolvers({
  game,
  name: 'VideoPoker',
  model: VideoPokerTableModel,
  result,
  toModel,
  open: { input: OpenVideoPokerTableInput, isPrivate: true },
  join: null,
});

@Resolver(() => RoomModel)
export class VideoPokerResolver {
  constructor(private readonly tables: TableService) {}

  @Mutation(() => result, { description: 'Stakes a hand and deals five cards.' })
  @Allow('player')
  async betVideoPoker(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The bet.' }) input: TableBetInput,
  ): Promise<VideoPokerTableModel> {
    return toModel(await this.tables.playMove({ playerId, game }, input, { type: 'bet', stake: input.stake }));
  }

  @Mutation(() => result, { description: 'Replaces the cards that are not held, and pays the hand.' })
  @Allow('player')
  async drawVideoPoker(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The hold.' }) input: DrawVideoPokerInput,
  ): Promise<VideoPokerTableModel> {
    return toModel(
      await this.tables.playMove({ playerId, game }, input, { type: 'draw', hold: input.hold.toSorted() }),
    );
  }

  @ResolveField(() => VideoPokerRulesModel, { nullable: true, description: 'Null if the game is off.' })
  videoPoker(@Parent() { current }: RoomModel): VideoPokerRulesModel | undefined {
    const rules = findGameRules(current, game);
    return rules && { ...rules, ...getVideoPokerOdds(rules) };
  }
}
