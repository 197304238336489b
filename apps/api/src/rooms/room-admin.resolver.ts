import { UseGuards } from '@nestjs/common';
import { Args, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { assertDefined } from '#core/common';
import type { RoomAuditContext } from '#domain/rooms';
import { RoomAdminService } from '#operations/room-admin';
import { Allow } from '../access/allow.js';
import { type Caller, CurrentCaller } from '../access/caller.js';
import { ROOM_ARGUMENT } from '../graphql/arguments.js';
import { PlayerModel } from '../players/player.model.js';
import { PublicPlayerModel } from '../players/public-player.model.js';
import { NumberLiteralGuard } from '../validation/number-literal.guard.js';
import { CreateRoomInput, PublishRulesInput, type RoomAdminsModel, RoomAdminsResult } from './room-admin.model.js';
import { type RoomChangeInput, RoomResult, SetRoomAdminInput, SwitchGameInput } from './room-admin.model.js';
import { RoomViewService } from './room-view.service.js';
import type { RoomModel } from './room.model.js';

function createAuditContext({ login, key }: Caller, { reason }: RoomChangeInput): RoomAuditContext {
  if (login) return { operator: `admin:${login.playerId}`, adminId: login.playerId, reason };
  return { operator: assertDefined(key, 'caller.key').name, reason };
}

/** The guard admits any player. `RoomAdminService` then checks that the player administers the room. */
@Resolver(() => PlayerModel)
export class RoomAdminResolver {
  constructor(
    private readonly views: RoomViewService,

    private readonly admin: RoomAdminService,
  ) {}

  @ResolveField(() => [ID], { description: 'The rooms that they are an admin of.' })
  adminOf(@Parent() { id }: PlayerModel): Promise<string[]> {
    return this.views.listAdministeredRooms(id);
  }

  @Query(() => [PublicPlayerModel], { description: "A room's admins. For them and for operators." })
  @Allow('operator', 'player')
  roomAdmins(
    @CurrentCaller() { login }: Caller,
    @Args('room', ROOM_ARGUMENT) room: string,
  ): Promise<PublicPlayerModel[]> {
    return this.views.listAdmins(room, login?.playerId);
  }

  @Mutation(() => RoomResult, { description: 'Creates a room. Refuses an id that is taken.' })
  @Allow('operator')
  @UseGuards(NumberLiteralGuard)
  async createRoom(
    @CurrentCaller() caller: Caller,
    @Args('input', { description: 'The room.' }) input: CreateRoomInput,
  ): Promise<RoomModel> {
    const { room: id, name, rules } = input;
    return this.views.getPublishedRoom(
      await this.admin.publishRules({ id, name, rules, expectedVersion: 0 }, createAuditContext(caller, input)),
    );
  }

  @Mutation(() => RoomResult, { description: "Replaces a room's rules. For operators and the room's admins." })
  @Allow('operator', 'player')
  @UseGuards(NumberLiteralGuard)
  async publishRules(
    @CurrentCaller() caller: Caller,
    @Args('input', { description: 'The rules.' }) input: PublishRulesInput,
  ): Promise<RoomModel> {
    const { room: id, name, rules, expectedVersion } = input;
    await this.views.requireRoom(id);
    return this.views.getPublishedRoom(
      await this.admin.publishRules({ id, name, rules, expectedVersion }, createAuditContext(caller, input)),
    );
  }

  @Mutation(() => RoomResult, {
    description: "Switches a game, which keeps its settings. For operators and the room's admins.",
  })
  @Allow('operator', 'player')
  async switchGame(
    @CurrentCaller() caller: Caller,
    @Args('input', { description: 'The switch.' }) input: SwitchGameInput,
  ): Promise<RoomModel> {
    return this.views.getPublishedRoom(
      await this.admin.setGameEnabled(input.room, input.game, input.on, createAuditContext(caller, input)),
    );
  }

  @Mutation(() => RoomAdminsResult, { description: "Adds or removes an admin. For operators and the room's admins." })
  @Allow('operator', 'player')
  async setRoomAdmin(
    @CurrentCaller() caller: Caller,
    @Args('input', { description: 'The change.' }) input: SetRoomAdminInput,
  ): Promise<RoomAdminsModel> {
    return {
      admins: await this.admin.setAdmin(input.room, input.player, input.admin, createAuditContext(caller, input)),
    };
  }
}
