import { ArgsType, Field, ID, InputType, Int } from '@nestjs/graphql';
import { RequestInput, RoomRequestInput } from '../bets/bet.input.js';
import { MAX_PAGE_SIZE } from '../graphql/limits.js';
import { Chips, Count } from '../graphql/scalars.js';

@InputType({ description: 'A table.' })
export class TableInput extends RequestInput {
  @Field(() => ID, { description: "The table's id." })
  table!: string;
}

@InputType({ description: 'A new table, with the caller in its first seat.' })
export class OpenTableInput extends RoomRequestInput {
  @Field({ defaultValue: true, description: 'False for a table that others can find and join.' })
  isPrivate!: boolean;
}

@InputType({ description: 'A seat at a shared table.' })
export class JoinTableInput extends TableInput {
  @Field(() => Int, { nullable: true, description: 'From 0. Without one, the lowest free seat.' })
  seat?: number | null;
}

@InputType({ description: 'A move that answers one revision of a table.' })
export class TurnInput extends TableInput {
  @Field(() => Count, { description: 'From the view that the move answers. Any other is refused.' })
  revision!: number;
}

@InputType({ description: 'Something done while the table takes bets.' })
export class BettingInput extends TableInput {
  @Field(() => Count, { nullable: true, description: 'Refuse if there has been a deal or roll since this revision.' })
  revision?: number | null;
}

@InputType({ description: 'A stake at a table.' })
export class TableBetInput extends BettingInput {
  @Field(() => Chips, { description: 'Within the limits that the table offers.' })
  stake!: number;

  @Field(() => String, {
    nullable: true,
    description: "At a shared table, a player's first bet adds this to the round's seed. By default, the request id.",
  })
  clientSeed?: string | null;

  @Field(() => String, { nullable: true, description: 'Refuse the bet unless its round has this commitment.' })
  expectedCommitment?: string | null;
}

@ArgsType()
export class LobbyArgs {
  @Field(() => ID, { defaultValue: 'main', description: 'The room.' })
  room!: string;

  @Field(() => Int, { defaultValue: 20, description: `How many tables, from 1 to ${MAX_PAGE_SIZE}.` })
  first!: number;

  @Field(() => ID, { nullable: true, description: 'The id of the last table already listed.' })
  after?: string | null;
}
