import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import {
  type TransferDirection,
  TRANSFER_DIRECTIONS,
  type TransferStatus,
  TRANSFER_STATUSES,
  type CashierTerms,
  type TransferView,
} from '#domain/cashier';
import { RequestInput } from '../bets/bet.input.js';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createPageType } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, Count, DateTime } from '../graphql/scalars.js';

const DirectionEnum = registerDescribedEnum('TransferDirection', 'Which way a transfer goes.', TRANSFER_DIRECTIONS);
export const StatusEnum = registerDescribedEnum('TransferStatus', 'Where a transfer stands.', TRANSFER_STATUSES);

@ObjectType('Transfer', { description: "An exchange between chips and a guild's UnbelievaBoat cash." })
export class TransferModel implements TransferView {
  @Field(() => ID, { description: "Identifies the transfer, here and in the guild's audit log." })
  id!: string;

  @Field(() => DirectionEnum, { description: 'Which way it goes.' })
  direction!: TransferDirection;

  @Field(() => Chips, { description: 'The chips bought or sold.' })
  chips!: number;

  @Field(() => Count, { description: 'Their worth in cash, at the rate when it was requested.' })
  cash!: number;

  @Field(() => StatusEnum, { description: 'Where it stands.' })
  status!: TransferStatus;

  @Field(() => String, { nullable: true, description: 'What it waits for, or why it failed.' })
  note!: string | null;

  @Field(() => DateTime, { description: 'When it was requested.' })
  createdAt!: number;

  @Field(() => DateTime, { nullable: true, description: 'When it completed or failed.' })
  endedAt!: number | null;
}

export const TransferPage = createPageType('TransferPage', TransferModel);
export const TransferResult = createResultUnion('TransferResult', TransferModel);

@InputType({ description: 'A deposit or a withdrawal.' })
export class TransferInput extends RequestInput {
  @Field(() => Chips, { description: "Within the cashier's limits, and a multiple of its `rateChips`." })
  chips!: number;
}

@ObjectType('Cashier', { description: 'The terms on which cash and chips are exchanged.' })
export class CashierModel implements Omit<CashierTerms, 'guildId'> {
  @Field(() => Count, { description: 'This much cash is worth `rateChips` chips, in both directions.' })
  rateCash!: number;

  @Field(() => Chips, { description: 'Every transfer is a multiple of this.' })
  rateChips!: number;

  @Field(() => Chips, { description: 'The smallest transfer.' })
  minTransfer!: number;

  @Field(() => Chips, { description: 'The largest deposit.' })
  maxDeposit!: number;

  @Field(() => Chips, { description: 'The largest withdrawal.' })
  maxWithdrawal!: number;
}
