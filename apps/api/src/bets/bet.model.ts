import { Field, ID, ObjectType } from '@nestjs/graphql';
import type { BetStatus } from '#core/verifier';
import { type BetView, type RoundView, type BetTotals, calculateBetTotals } from '#domain/wagering';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createPageType } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, ChipsDelta, DateTime } from '../graphql/scalars.js';
import { RoundModel } from './round.model.js';

export const BetStatusEnum = registerDescribedEnum<BetStatus>('BetStatus', 'A bet leaves OPEN exactly once.', {
  OPEN: 'The stake is reserved.',
  WON: 'It returned more than its stake.',
  LOST: 'It returned less than its stake.',
  PUSHED: 'It returned exactly its stake.',
  REFUNDED: 'It was cancelled, taken down or voided.',
});

@ObjectType('Bet', { description: "One of the caller's stakes, on one selection." })
export class BetModel implements Omit<BetView, 'playerId'> {
  @Field(() => ID, { description: 'Identifies the bet.' })
  id!: string;

  @Field(() => ID, { nullable: true, description: 'The request that placed it. Null if the table did.' })
  requestId!: string | null;

  @Field({ description: 'What it is on, in stored form.' })
  selection!: string;

  @Field(() => Chips, { description: 'The chips put on it.' })
  stake!: number;

  @Field(() => BetStatusEnum, { description: 'Open, or how it ended.' })
  status!: BetStatus;

  @Field(() => Chips, { nullable: true, description: 'Paid back to the wallet, with the stake. Null while open.' })
  returned!: number | null;

  @Field(() => DateTime, { description: 'When it was accepted.' })
  placedAt!: number;

  @Field(() => DateTime, { nullable: true, description: 'When it was settled or refunded.' })
  settledAt!: number | null;

  @Field(() => RoundModel, { description: 'Its round, with the outcome and the deadlines.' })
  round!: RoundView;
}

@ObjectType('Totals', { description: 'Sums over decided bets. Open and refunded ones do not count.' })
export class TotalsModel implements BetTotals {
  @Field(() => Chips, { description: 'All the stakes.' })
  wagered!: number;

  @Field(() => Chips, { description: 'The stakes of the bets that won.' })
  winningStakes!: number;

  @Field(() => Chips, { description: 'All the returns.' })
  paidBack!: number;

  @Field(() => ChipsDelta, { description: 'Paid back less wagered.' })
  net!: number;
}

@ObjectType('BetSlip', { description: "Several of the caller's bets in one round." })
export class BetSlipModel {
  @Field(() => [BetModel], { description: 'In order of acceptance.' })
  readonly bets: readonly BetView[];

  @Field(() => TotalsModel, { description: 'Their sums.' })
  readonly totals: BetTotals;

  constructor(bets: readonly BetView[]) {
    this.bets = bets;
    this.totals = calculateBetTotals(bets);
  }
}

export const BetPage = createPageType('BetPage', BetModel);
export const BetResult = createResultUnion('BetResult', BetModel);
export const BetSlipResult = createResultUnion('BetSlipResult', BetSlipModel);
