import { Args, Field, ID, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { CashierService, type TermsReport } from '#domain/cashier';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, ChipsTotal, Count } from '../graphql/scalars.js';

@ObjectType('CashierTerms', { description: "The cashier's stored terms, and what they make existing chips worth." })
class CashierTermsModel implements TermsReport {
  @Field(() => ID, { description: 'The guild whose cash is exchanged.' })
  guildId!: string;

  @Field(() => Count, { description: 'This much cash is worth `rateChips` chips.' })
  rateCash!: number;

  @Field(() => Chips, { description: 'This many chips are worth `rateCash`.' })
  rateChips!: number;

  @Field({ description: 'Until it is true, new transfers are refused.' })
  isConfirmed!: boolean;

  @Field(() => ChipsTotal, { description: 'The chips of all players but guests.' })
  outstandingChips!: string;

  @Field(() => ChipsTotal, { description: 'What those chips are worth in cash.' })
  outstandingCash!: string;
}

const CashierTermsResult = createResultUnion('CashierTermsResult', CashierTermsModel);

@Resolver()
export class CashierTermsResolver {
  constructor(private readonly cashier: CashierService) {}

  @Query(() => CashierTermsModel, { nullable: true, description: 'Null if the cashier is off.' })
  @Allow('operator')
  cashierTerms(): Promise<TermsReport | undefined> {
    return this.cashier.findTermsReport();
  }

  @Mutation(() => CashierTermsResult, {
    description: 'Opens the cashier on terms that make existing chips worth more.',
  })
  @Allow('operator')
  confirmCashierTerms(
    @Operator() operator: string,
    @Args('maxCash', { description: 'The largest `outstandingCash` that you accept, in decimal digits.' })
    maxCash: string,
    @Reason() reason: string,
  ): Promise<TermsReport> {
    return this.cashier.confirmTerms(maxCash, { operator, reason });
  }
}
