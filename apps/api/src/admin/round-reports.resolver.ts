import { Args, ID, Int, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { StuckItem } from '#operations/alerts';
import { type BetView, parseBetId } from '#domain/wagering';
import { RoundAdminService, type RoundReport, RoundReportService } from '#operations/round-admin';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { checkPageSize, type Page, PageArgs, readPage } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { AdminService } from './admin.service.js';
import { BetReportPage, RoundReportModel, StuckModel, WorkflowModel, RoundReportResult } from './round-report.model.js';

const WorkflowResult = createResultUnion('WorkflowResult', WorkflowModel);

const FIRST = { type: () => Int, defaultValue: 20, description: 'How many.' };

@Resolver(() => RoundReportModel)
export class RoundReportsResolver {
  constructor(
    private readonly admin: AdminService,

    private readonly reports: RoundReportService,
    private readonly roundAdmin: RoundAdminService,
  ) {}

  @Query(() => [RoundReportModel], { description: 'The latest rounds that have a workflow, newest first.' })
  @Allow('operator')
  roundReports(@Args('first', FIRST) first: number): Promise<RoundReport[]> {
    return this.reports.listRecentReports(checkPageSize(first));
  }

  @Query(() => RoundReportModel, { nullable: true, description: 'A round of any game.' })
  @Allow('operator')
  roundReport(
    @Args('id', { type: () => ID, description: 'Its id, or that of its bet, workflow or table.' }) id: string,
  ): Promise<RoundReport | undefined> {
    return this.reports.findReport(id);
  }

  @ResolveField(() => BetReportPage, { description: "Every player's bets." })
  bets(@Parent() round: RoundReport, @Args() page: PageArgs): Promise<Page<BetView>> {
    return readPage<BetView, number>(page, {
      parseKey: (text) => parseBetId(text)?.position,
      getKey: ({ id }) => id,
      read: (before, limit) => this.reports.listBets(round, before, limit),
    });
  }

  @Query(() => [StuckModel], { description: 'Stuck rounds and tables, and waiting transfers, oldest first.' })
  @Allow('operator')
  stuck(@Args('first', FIRST) first: number): Promise<StuckItem[]> {
    return this.admin.listStuckItems(checkPageSize(first));
  }

  @Mutation(() => WorkflowResult, { description: 'Starts a workflow afresh. It carries on from what is stored.' })
  @Allow('operator')
  retryWorkflow(
    @Operator() operator: string,
    @Args('id', { type: () => ID, description: 'The id of a round, table or transfer.' }) id: string,
    @Reason() reason: string,
  ): Promise<WorkflowModel> {
    return this.reports.retryWorkflow(id, { operator, reason });
  }

  @Mutation(() => RoundReportResult, { description: "Refunds a round's undecided stakes. Players see the reason." })
  @Allow('operator')
  async voidRound(
    @Operator() operator: string,
    @Args('id', { type: () => ID, description: "The round's id." }) id: string,
    @Reason() reason: string,
  ): Promise<RoundReport> {
    await this.roundAdmin.voidRound(id, { operator, reason });
    return this.reports.requireReport(id);
  }
}
