import { Args, Field, ID, Int, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { CashierService, toTransferReport, type TransferStatus, type Transfer } from '#domain/cashier';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { type Page, PageArgs, createPageType, readPageById } from '../graphql/paging.js';
import { ChipsDelta, DateTime } from '../graphql/scalars.js';
import { TransferQueryService } from './transfer-query.service.js';
import { StatusEnum, TransferModel, TransferResult } from './transfer.model.js';

@ObjectType('TransferReport', { description: "A transfer, with what to look for in the guild's audit log." })
class TransferReportModel extends TransferModel {
  @Field(() => ID, { description: "The player's id." })
  playerId!: string;

  @Field(() => ID, { description: "The player's Discord id." })
  discordId!: string;

  @Field(() => ID, { description: 'The guild whose cash it moves.' })
  guildId!: string;

  @Field(() => Int, { description: 'Counts its attempts to change the cash. `resolveTransfer` asks for it.' })
  attempt!: number;

  @Field(() => Int, { description: "What its latest or next call to UnbelievaBoat adds to the player's cash." })
  cashChange!: number;

  @Field({ description: 'The reason that this call leaves in the audit log.' })
  auditReason!: string;

  @Field(() => ChipsDelta, { nullable: true, description: "The player's cash just before that call." })
  cashBefore!: number | null;

  @Field(() => ChipsDelta, { nullable: true, description: "The player's cash at `cashReadAt`." })
  cashNow!: number | null;

  @Field(() => DateTime, { nullable: true, description: 'Advances while the transfer waits for an operator.' })
  cashReadAt!: number | null;
}

const TransferReportPage = createPageType('TransferReportPage', TransferReportModel);

@Resolver()
export class TransferReportsResolver {
  constructor(
    private readonly queries: TransferQueryService,
    private readonly cashier: CashierService,
  ) {}

  @Query(() => TransferReportPage, { description: "All players' transfers of one status." })
  @Allow('operator')
  async transferReports(
    @Args('status', { type: () => StatusEnum, defaultValue: 'NEEDS_OPERATOR', description: 'Which ones.' })
    status: TransferStatus,
    @Args() page: PageArgs,
  ): Promise<Page<TransferReportModel>> {
    const found = await readPageById(page, (before, limit) => this.queries.listByStatus(status, before, limit));
    return { ...found, items: found.items.map(toTransferReport) };
  }

  @Mutation(() => TransferResult, { description: 'Settles the doubt about a transfer that waits for an operator.' })
  @Allow('operator')
  resolveTransfer(
    @Operator() operator: string,
    @Args('id', { type: () => ID, description: "The transfer's id." }) id: string,
    @Args('attempt', { type: () => Int, description: 'From its report, as read before the audit log was.' })
    attempt: number,
    @Args('applied', { description: "Whether UnbelievaBoat changed the player's cash." }) applied: boolean,
    @Reason() reason: string,
  ): Promise<Transfer> {
    return this.cashier.resolveTransfer({ id, attempt, applied }, { operator, reason });
  }
}
