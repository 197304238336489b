import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import type { RoundStatus } from '#core/verifier';
import type { RoundView } from '#domain/wagering';
import { registerDescribedEnum } from '../graphql/enums.js';
import { Count, DateTime } from '../graphql/scalars.js';
import { Outcome } from './outcome.model.js';

export const RoundStatusEnum = registerDescribedEnum<RoundStatus>('RoundStatus', 'How far a round has come.', {
  OPEN: 'It has no outcome yet.',
  DRAWN: 'Its outcome is stored, and about to be paid.',
  SETTLED: 'Its bets are paid. In a round of over 5,000 bets, others may still be open until `endedAt` is set.',
  EMPTY: 'It closed with no standing bet, so nothing was drawn.',
  VOIDED: 'An operator ended it, and its undecided stakes were refunded.',
});

@ObjectType('Round', { description: 'One spin, flip or hand: a single use of a seed.' })
export class RoundModel implements RoundView {
  @Field(() => ID, { description: 'Identifies the round.' })
  id!: string;

  @Field(() => ID, { description: 'The game, such as `slots`.' })
  game!: string;

  @Field(() => ID, { description: 'The room.' })
  room!: string;

  @Field(() => Int, { description: "The version of the room's rules that it opened under." })
  rulesVersion!: number;

  @Field(() => RoundStatusEnum, { description: 'How far it has come.' })
  status!: RoundStatus;

  @Field(() => Outcome, { nullable: true, description: 'Null until it is settled.' })
  outcome!: RoundView['outcome'];

  @Field({ description: 'SHA-256 of the server seed.' })
  commitment!: string;

  @Field(() => String, { nullable: true, description: 'Null until it is revealed.' })
  serverSeed!: string | null;

  @Field(() => String, { nullable: true, description: 'Null while a shared round still collects seeds.' })
  clientSeed!: string | null;

  @Field(() => Count, { description: 'Its number within the seed pair; 0 in a shared round.' })
  nonce!: number;

  @Field(() => DateTime, { description: 'When it opened.' })
  openedAt!: number;

  @Field(() => DateTime, { nullable: true, description: 'When the betting window of a paced round ends.' })
  closesAt!: number | null;

  @Field(() => DateTime, { nullable: true, description: 'When it was settled, voided or found empty.' })
  endedAt!: number | null;

  @Field(() => DateTime, { nullable: true, description: 'When the result window of a settled paced round ends.' })
  resultEndsAt!: number | null;

  @Field(() => DateTime, { nullable: true, description: 'When its renewal window ends, and play can go on.' })
  renewsAt!: number | null;

  @Field(() => String, { nullable: true, description: "The operator's reason, if it was voided." })
  voidReason!: string | null;
}
