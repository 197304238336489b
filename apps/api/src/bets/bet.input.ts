import { Field, ID, InputType } from '@nestjs/graphql';
import { Chips } from '../graphql/scalars.js';

@InputType({ isAbstract: true })
export class RequestInput {
  @Field(() => ID, {
    description: 'Chosen by the client, up to 128 characters. Sending it again repeats the answer, not the effect.',
  })
  requestId!: string;
}

@InputType({ isAbstract: true })
export class RoomRequestInput extends RequestInput {
  @Field(() => ID, { defaultValue: 'main', description: 'The room.' })
  room!: string;
}

@InputType({ isAbstract: true })
export class BetRequestInput extends RoomRequestInput {
  @Field(() => String, { nullable: true, description: 'Refuse the bet unless its round has this commitment.' })
  expectedCommitment?: string | null;
}

@InputType({ isAbstract: true })
export class StakeInput extends BetRequestInput {
  @Field(() => Chips, { description: "Within the room's limits." })
  stake!: number;
}
