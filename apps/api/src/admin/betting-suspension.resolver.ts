import { Field, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import type { BettingSuspensionStatus } from '#domain/wagering';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Count, DateTime } from '../graphql/scalars.js';
import { AdminService } from './admin.service.js';

@ObjectType('StakesStatus', { description: 'Whether the casino takes new stakes.' })
class StakesStatusModel implements BettingSuspensionStatus {
  @Field(() => DateTime, { nullable: true, description: 'Null while it takes them.' })
  stoppedAt!: number | null;

  @Field(() => String, { nullable: true, description: 'What players are told while it does not.' })
  reason!: string | null;

  @Field(() => Count, { description: 'The rounds that have yet to end.' })
  openRounds!: number;
}

const StakesStatusResult = createResultUnion('StakesStatusResult', StakesStatusModel);

@Resolver()
export class BettingSuspensionResolver {
  constructor(private readonly admin: AdminService) {}

  @Query(() => StakesStatusModel, { description: 'Whether new stakes are stopped, and how many rounds are open.' })
  @Allow('operator')
  stakesStatus(): Promise<BettingSuspensionStatus> {
    return this.admin.getSuspensionStatus();
  }

  @Mutation(() => StakesStatusResult, { description: 'Stops new stakes everywhere. Players see the reason.' })
  @Allow('operator')
  stopStakes(@Operator() operator: string, @Reason() reason: string): Promise<BettingSuspensionStatus> {
    return this.admin.suspendBetting({ operator, reason });
  }

  @Mutation(() => StakesStatusResult, { description: 'Takes new stakes again.' })
  @Allow('operator')
  resumeStakes(@Operator() operator: string, @Reason() reason: string): Promise<BettingSuspensionStatus> {
    return this.admin.resumeBetting({ operator, reason });
  }
}
