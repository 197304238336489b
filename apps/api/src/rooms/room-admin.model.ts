import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Json } from '../graphql/scalars.js';
import { PublicPlayerModel } from '../players/public-player.model.js';
import { RoomModel } from './room.model.js';

@InputType({ isAbstract: true })
export class RoomChangeInput {
  @Field(() => ID, { description: "The room's id: up to 32 lower-case letters, digits and hyphens." })
  room!: string;

  @Field({ description: 'Why, for the record.' })
  reason!: string;
}

@InputType({ isAbstract: true })
class RulesInput extends RoomChangeInput {
  @Field(() => Json, { description: 'All the rules, shaped like `Room.rules`. What is left out takes its default.' })
  rules!: unknown;
}

@InputType({ description: 'A new room.' })
export class CreateRoomInput extends RulesInput {
  @Field({ description: 'For display, up to 64 characters.' })
  name!: string;
}

@InputType({ description: "The next version of a room's rules." })
export class PublishRulesInput extends RulesInput {
  @Field(() => String, { nullable: true, description: 'A new name for the room.' })
  name?: string | null;

  @Field(() => Int, { nullable: true, description: 'Refuse unless this is the version being replaced.' })
  expectedVersion?: number | null;
}

@InputType({ description: 'A game to switch on or off.' })
export class SwitchGameInput extends RoomChangeInput {
  @Field(() => ID, { description: 'The game, such as `slots`.' })
  game!: string;

  @Field({ description: 'Whether the room is to offer it.' })
  on!: boolean;
}

@InputType({ description: "A player to add to a room's admins, or to remove." })
export class SetRoomAdminInput extends RoomChangeInput {
  @Field(() => ID, { description: "The player's id." })
  player!: string;

  @Field({ description: 'Whether they are to be an admin.' })
  admin!: boolean;
}

@ObjectType('RoomAdmins', { description: 'Who runs a room, besides the operators.' })
export class RoomAdminsModel {
  @Field(() => [PublicPlayerModel], { description: 'Its admins.' })
  admins!: PublicPlayerModel[];
}

export const RoomResult = createResultUnion('RoomResult', RoomModel);

export const RoomAdminsResult = createResultUnion('RoomAdminsResult', RoomAdminsModel);
