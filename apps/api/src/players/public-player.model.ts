import { Field, ID, ObjectType } from '@nestjs/graphql';

/** Return `{ id, name }`: field resolvers add the rest, for many players at once. */
@ObjectType('PublicPlayer', { description: 'What anyone may see of a player.' })
export class PublicPlayerModel {
  @Field(() => ID, { description: 'Identifies the player.' })
  id!: string;

  @Field({ description: 'Chosen by the player, and not unique. Show it as plain text.' })
  name!: string;
}
