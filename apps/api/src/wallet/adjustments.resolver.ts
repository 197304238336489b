import { Args, Field, ID, InputType, Mutation, ObjectType, Resolver } from '@nestjs/graphql';
import type { Balance } from '#domain/ledger';
import type { Adjustment } from '#domain/players';
import { Allow } from '../access/allow.js';
import { Operator } from '../access/caller.js';
import { RequestInput } from '../bets/bet.input.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { ChipsDelta } from '../graphql/scalars.js';
import { WalletModel } from './wallet.model.js';
import { WalletService } from './wallet.service.js';

@InputType({ description: "A change to a player's available chips." })
class AdjustBalanceInput extends RequestInput {
  @Field(() => ID, { description: "The player's id." })
  player!: string;

  @Field(() => ChipsDelta, { description: 'The chips to add or, if negative, to take.' })
  chips!: number;

  @Field({ description: 'Why. The player sees this in their ledger.' })
  reason!: string;
}

@ObjectType('Adjustment', { description: 'A change that an operator made to a balance.' })
class AdjustmentModel implements Adjustment {
  @Field(() => ID, { description: 'The subject of its ledger entry.' })
  id!: string;

  @Field(() => ChipsDelta, { description: 'The change.' })
  chips!: number;

  @Field(() => WalletModel, { description: 'The balances just after it.' })
  wallet!: Balance;
}

const AdjustmentResult = createResultUnion('AdjustmentResult', AdjustmentModel);

@Resolver()
export class AdjustmentsResolver {
  constructor(private readonly wallets: WalletService) {}

  @Mutation(() => AdjustmentResult, { description: 'Adds or takes available chips, with a recorded reason.' })
  @Allow('operator')
  adjustBalance(
    @Operator() operator: string,
    @Args('input', { description: 'The change.' }) { player, requestId, chips, reason }: AdjustBalanceInput,
  ): Promise<Adjustment> {
    const request = { playerId: player, requestId, chips };
    return this.wallets.adjustBalance(request, { operator, reason });
  }
}
