import { Args, Field, ID, Int, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import type { TableMode, TableReport } from '#domain/wagering';
import { RoundAdminService } from '#operations/round-admin';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { type Page, PageArgs, createPageType, readPageById } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { TableModeEnum } from '../tables/table-mode.js';

@ObjectType('TableReport', { description: "Roulette's table, or one with seats, as an operator sees it." })
class TableReportModel implements TableReport {
  @Field(() => ID, { description: 'Identifies the table.' })
  id!: string;

  @Field(() => ID, { description: 'The game.' })
  game!: string;

  @Field(() => ID, { description: 'The room.' })
  room!: string;

  @Field(() => TableModeEnum, { description: 'Whether it is open for play.' })
  mode!: TableMode;

  @Field({ description: "Whether it is one player's own." })
  isPrivate!: boolean;

  @Field(() => Int, { description: 'Those seated or, at roulette, with a bet in the round.' })
  playerCount!: number;

  @Field(() => ID, { nullable: true, description: 'The round that has not ended yet, if any.' })
  openRoundId!: string | null;
}

const TableReportPage = createPageType('TableReportPage', TableReportModel);
const TableReportResult = createResultUnion('TableReportResult', TableReportModel);

@Resolver()
export class TableReportsResolver {
  constructor(private readonly admin: RoundAdminService) {}

  @Query(() => TableReportPage, { description: 'Every table that has not closed for good.' })
  @Allow('operator')
  tableReports(
    @Args() page: PageArgs,
    @Args('room', { type: () => ID, nullable: true, description: 'Only those of this room.' }) room?: string | null,
  ): Promise<Page<TableReport>> {
    return readPageById(page, (before, limit) => this.admin.listTableReports({ room, before, limit }));
  }

  @Mutation(() => TableReportResult, { description: 'Opens, pauses, drains or closes a table.' })
  @Allow('operator')
  setTableMode(
    @Operator() operator: string,
    @Args('table', { type: () => ID, description: "The table's id." }) table: string,
    @Args('mode', { type: () => TableModeEnum, description: 'What it becomes.' }) mode: TableMode,
    @Reason() reason: string,
  ): Promise<TableReport> {
    return this.admin.setTableMode(table, mode, { operator, reason });
  }
}
