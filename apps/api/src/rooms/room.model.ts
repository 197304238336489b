import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import { type FreeChips, listEnabledGames, getFreeChipsOffer, type Room, type RulesVersion } from '#domain/rooms';
import { Chips, Count } from '../graphql/scalars.js';

@ObjectType('FreeChips', { description: 'Chips that a room gives away.' })
class FreeChipsModel implements FreeChips {
  @Field(() => Chips, { description: 'How many at a time.' })
  chips!: number;

  @Field(() => Count, { description: 'The least time since the player last got them, in any room.' })
  cooldownMs!: number;
}

@ObjectType('GameLocations', { description: 'A game that can be played only in some locations.' })
export class GameLocationsModel {
  @Field(() => ID, { description: 'The game.' })
  game!: string;

  @Field(() => [String], { description: 'A player must be in one of these to stake on it.' })
  locations!: string[];
}

/** Each game's resolver adds a field with that game's rules. */
@ObjectType('Room', { description: 'A set of games with its own rules.' })
export class RoomModel {
  @Field(() => ID, { description: 'Identifies the room.' })
  id!: string;

  @Field({ description: 'For display.' })
  name!: string;

  @Field(() => Int, { description: 'The version that new rounds open under.' })
  rulesVersion!: number;

  @Field(() => [ID], { description: 'The games that are on. None if the rules are invalid.' })
  games!: string[];

  @Field(() => FreeChipsModel, { nullable: true, description: 'What entering brings. Null if nothing.' })
  entryGrant!: FreeChips | null;

  @Field(() => FreeChipsModel, { nullable: true, description: 'What a player left with nothing gets. Null if off.' })
  misterGreen!: FreeChips | null;

  @Field(() => String, { nullable: true, description: 'The integration that says where players are. Null if they do.' })
  locationsReportedBy!: string | null;

  current!: RulesVersion;
}

export function toRoomModel({ id, name }: Room, current: RulesVersion): RoomModel {
  const { version, rules } = current;
  return {
    id,
    name,
    rulesVersion: version,
    games: listEnabledGames(current),
    entryGrant: getFreeChipsOffer(current, 'entryGrant'),
    misterGreen: getFreeChipsOffer(current, 'misterGreen'),
    locationsReportedBy: rules.locationsReportedBy,
    current,
  };
}
