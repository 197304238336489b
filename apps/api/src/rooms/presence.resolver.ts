import { Args, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { ApiKey } from '#domain/players';
import { type EnterRoomOutcome, PresenceService, type PresenceStatus } from '#domain/rooms';
import { Allow } from '../access/allow.js';
import { Integration, PlayerId } from '../access/caller.js';
import { PLAYER_ARGUMENT, ROOM_ARGUMENT } from '../graphql/arguments.js';
import { DateTime } from '../graphql/scalars.js';
import { PlayerModel } from '../players/player.model.js';
import { EnterRoomInput, EnterRoomResult, NEXT_GRANT_FIELD, ReportEntryInput } from './presence.model.js';
import { ReportEntryResult, WhereaboutsResult } from './presence.model.js';

@Resolver(() => PlayerModel)
export class PresenceResolver {
  constructor(private readonly presence: PresenceService) {}

  @ResolveField(() => DateTime, NEXT_GRANT_FIELD)
  async nextGrantAt(@Parent() { id }: PlayerModel, @Args('room', ROOM_ARGUMENT) room: string): Promise<number | null> {
    return (await this.presence.getStatus(id, room)).nextGrantAt;
  }

  @ResolveField(() => String, { nullable: true, description: 'Their location in a room, if they have one.' })
  async location(@Parent() { id }: PlayerModel, @Args('room', ROOM_ARGUMENT) room: string): Promise<string | null> {
    return (await this.presence.getStatus(id, room)).location;
  }

  @Mutation(() => EnterRoomResult, {
    description: 'Enters a room, and collects its free chips if they are due. Send it on opening and on reconnecting.',
  })
  @Allow('player')
  enterRoom(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The entry.' }) { room, location, requestId }: EnterRoomInput,
  ): Promise<EnterRoomOutcome> {
    return this.presence.enterRoom({ playerId, room, location, requestId });
  }

  @Mutation(() => WhereaboutsResult, { description: "Leaves the caller's location in a room. Open stakes play on." })
  @Allow('player')
  leaveRoom(@PlayerId() playerId: string, @Args('room', ROOM_ARGUMENT) room: string): Promise<PresenceStatus> {
    return this.presence.leaveRoom({ playerId, room });
  }

  @Mutation(() => ReportEntryResult, {
    description: '`enterRoom` for a player, in a room that names this integration.',
  })
  @Allow('integration')
  reportEntry(
    @Integration() { name }: ApiKey,
    @Args('input', { description: 'The entry.' }) { player, room, location, requestId }: ReportEntryInput,
  ): Promise<EnterRoomOutcome> {
    return this.presence.enterRoom({ playerId: player, room, location, requestId, reportedBy: name });
  }

  @Mutation(() => WhereaboutsResult, {
    description: '`leaveRoom` for a player, in a room that names this integration.',
  })
  @Allow('integration')
  reportLeaving(
    @Integration() { name }: ApiKey,
    @Args('player', PLAYER_ARGUMENT) playerId: string,
    @Args('room', ROOM_ARGUMENT) room: string,
  ): Promise<PresenceStatus> {
    return this.presence.leaveRoom({ playerId, room, reportedBy: name });
  }
}
