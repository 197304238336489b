import { Field, InputType } from '@nestjs/graphql';
import { MAX_WAGERS } from '#domain/draw-host';
import { BetRequestInput, RoomRequestInput, StakeInput } from '../../bets/bet.input.js';
import { Chips } from '../../graphql/scalars.js';

const SELECTION = 'Such as `red`, `number 17` or `split 17 20`. Letter case, spacing and order make no difference.';
const CLIENT_SEED = "Mixed into a shared round if this is the player's first bet in it. Default: the request id.";

@InputType({ description: 'One roulette bet.' })
export class RouletteBetInput extends StakeInput {
  @Field({ description: SELECTION })
  selection!: string;

  @Field(() => String, { nullable: true, description: CLIENT_SEED })
  clientSeed?: string | null;
}

@InputType({ description: 'A stake on a selection.' })
class RouletteWagerInput {
  @Field({ description: SELECTION })
  selection!: string;

  @Field(() => Chips, { description: "Within the room's limits." })
  stake!: number;
}

@InputType({ description: 'Several roulette bets on one round.' })
export class RouletteBetsInput extends BetRequestInput {
  @Field(() => [RouletteWagerInput], { description: `From 1 to ${MAX_WAGERS} bets.` })
  bets!: RouletteWagerInput[];

  @Field(() => String, { nullable: true, description: CLIENT_SEED })
  clientSeed?: string | null;
}

@InputType({ description: "Takes back the caller's latest standing bet." })
export class CancelRouletteBetInput extends RoomRequestInput {}
