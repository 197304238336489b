import { Args, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { RoomRules } from '#domain/rooms';
import { Allow } from '../access/allow.js';
import { ROOM_ARGUMENT } from '../graphql/arguments.js';
import { Json } from '../graphql/scalars.js';
import { type CostMeter, CurrentCostMeter } from '../limits/cost-meter.js';
import { LOCATION_WEIGHT } from '../limits/weights.js';
import { RoomViewService } from './room-view.service.js';
import { GameLocationsModel, RoomModel } from './room.model.js';

const getLocationCost = ({ locations }: RoomRules): number => Object.values(locations).flat().length * LOCATION_WEIGHT;

@Resolver(() => RoomModel)
export class RoomsResolver {
  constructor(private readonly views: RoomViewService) {}

  @Query(() => [RoomModel], { description: 'Every room.' })
  @Allow('anyone')
  rooms(@CurrentCostMeter() meter: CostMeter): Promise<RoomModel[]> {
    return meter.loadList('Query.rooms', () => this.views.listRooms());
  }

  @Query(() => RoomModel, { nullable: true, description: 'A room, with its rules and exact odds.' })
  @Allow('anyone')
  room(@Args('id', ROOM_ARGUMENT) id: string): Promise<RoomModel | undefined> {
    return this.views.findRoom(id);
  }

  @ResolveField(() => Json, {
    description: 'All the rules with every default written out, as `publishRules` takes them.',
  })
  rules(@Parent() { current }: RoomModel, @CurrentCostMeter() meter: CostMeter): RoomRules {
    meter.addCost(getLocationCost(current.rules));
    return current.rules;
  }

  @ResolveField(() => [GameLocationsModel], { description: 'The games that are bound to locations.' })
  locations(@Parent() { current }: RoomModel, @CurrentCostMeter() meter: CostMeter): GameLocationsModel[] {
    meter.addCost(getLocationCost(current.rules));
    return Object.entries(current.rules.locations).map(([game, locations = []]) => ({ game, locations }));
  }
}
