import { Args, ID, Int, Parent, Query, ResolveField, Resolver, Subscription } from '@nestjs/graphql';
import { quoteText, Refusal } from '#core/common';
import { encodeCursor, EventHub } from '#platform/events';
import { roulette } from '#core/games';
import type { RoundView } from '#domain/wagering';
import { SharedTableViewService, type SharedTableState } from '#domain/draw-host';
import { Allow } from '../../access/allow.js';
import { RoundModel } from '../../bets/round.model.js';
import { resolveYieldedEvent, CursorArgs, mapEvents, PublicEvent } from '../../graphql/event-streams.js';
import { checkPageSize } from '../../graphql/paging.js';
import { type CostMeter, CurrentCostMeter } from '../../limits/cost-meter.js';
import { PublicPlayerModel } from '../../players/public-player.model.js';
import { RouletteEventModel, RouletteTableModel } from './roulette-table.model.js';

const ROOM_ARGUMENT = { type: () => ID, defaultValue: 'main', description: "The table's room." };

@Resolver(() => RouletteTableModel)
export class RouletteTableResolver {
  constructor(
    private readonly tables: SharedTableViewService,
    private readonly hub: EventHub,
  ) {}

  @Query(() => [RouletteTableModel], { description: 'The table of every room with paced roulette.' })
  @Allow('anyone')
  rouletteTables(@CurrentCostMeter() meter: CostMeter): Promise<RouletteTableModel[]> {
    return meter.loadList('Query.rouletteTables', () => this.tables.listSnapshots(roulette));
  }

  @Query(() => RouletteTableModel, { nullable: true, description: 'Null if the room has no paced roulette.' })
  @Allow('anyone')
  rouletteTable(@Args('room', ROOM_ARGUMENT) room: string): Promise<RouletteTableModel | undefined> {
    return this.tables.getSnapshot(room, roulette);
  }

  @ResolveField(() => [RoundModel], { description: 'The latest settled and voided rounds, newest first.' })
  recentRounds(
    @Parent() { id }: RouletteTableModel,
    @Args('first', { type: () => Int, defaultValue: 12, description: 'How many.' }) first: number,
  ): Promise<RoundView[]> {
    return this.tables.listRecentResults(id, checkPageSize(first));
  }

  @ResolveField(() => [PublicPlayerModel], {
    description:
      "Who has a standing bet in the round, in order of arrival: up to 50, from the round's first 2,000 bets.",
  })
  async players(@Parent() { round }: RouletteTableModel): Promise<PublicPlayerModel[]> {
    return round ? this.tables.listBettors(round.id) : [];
  }

  @Subscription(() => RouletteEventModel, { description: "A table's public events.", resolve: resolveYieldedEvent })
  @Allow('anyone')
  async rouletteEvents(
    @Args('room', ROOM_ARGUMENT) room: string,
    @Args() { after }: CursorArgs,
  ): Promise<AsyncIterable<PublicEvent<RouletteEventModel>>> {
    const table = await this.tables.findTable(room, roulette);
    if (!table) throw new Refusal('NOT_FOUND', `There is no roulette table in room ${quoteText(room)}.`);
    return mapEvents(await this.hub.subscribe<SharedTableState>(table.id, table.lastEvent, after), (event) => {
      return new PublicEvent(event, { ...event.payload, at: event.at, cursor: encodeCursor(table.id, event.number) });
    });
  }
}
