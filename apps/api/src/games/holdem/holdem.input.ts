import { Field, InputType } from '@nestjs/graphql';
import { RoomRequestInput } from '../../bets/bet.input.js';
import { Chips } from '../../graphql/scalars.js';
import { JoinTableInput, TableInput, TurnInput } from '../../tables/table.input.js';
import { HoldemMoveEnum, type HoldemMoveName } from './holdem-table.model.js';

export const SEED_NOTICE =
  "Each hand's server seed is revealed when the table empties, or a day after the hand. " +
  'From then on anyone can work out every card of that hand, folded ones included.';

const BUY_IN = { description: `The stack to reserve from the wallet. ${SEED_NOTICE}` };
const FIRST_SEED = { nullable: true, description: "The seat's part in each hand's seed. By default, the request id." };

@InputType({ description: "A new hold'em table, with the caller in its first seat." })
export class OpenHoldemTableInput extends RoomRequestInput {
  @Field(() => Chips, BUY_IN)
  buyIn!: number;

  @Field(() => String, FIRST_SEED)
  clientSeed?: string | null;
}

@InputType({ description: "A seat at a hold'em table." })
export class JoinHoldemTableInput extends JoinTableInput {
  @Field(() => Chips, BUY_IN)
  buyIn!: number;

  @Field(() => String, FIRST_SEED)
  clientSeed?: string | null;
}

@InputType({ description: "A move in hold'em." })
export class HoldemMoveInput extends TurnInput {
  @Field(() => HoldemMoveEnum, { description: 'One of those on offer.' })
  move!: HoldemMoveName;

  @Field(() => Chips, {
    nullable: true,
    description: "For RAISE alone: the seat's whole bet on this street afterwards.",
  })
  to?: number | null;
}

@InputType({ description: 'More chips for a stack.' })
export class TopUpHoldemInput extends TableInput {
  @Field(() => Chips, { description: 'How many to add. The stack cannot go above the largest buy-in.' })
  chips!: number;
}

@InputType({ description: 'Whether to be dealt in.' })
export class SitOutHoldemInput extends TableInput {
  @Field({ description: 'True to sit out from the next deal, false to come back.' })
  isSittingOut!: boolean;
}

@InputType({ description: "A seat's client seed." })
export class HoldemSeedInput extends TableInput {
  @Field({ description: 'Up to 128 characters. Choose it after seeing `nextCommitment`.' })
  clientSeed!: string;
}
