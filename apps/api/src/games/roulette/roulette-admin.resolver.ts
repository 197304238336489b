import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { roulette } from '#core/games';
import { SharedRoundService } from '#domain/draw-host';
import { type RoundReport, RoundReportService } from '#operations/round-admin';
import { Allow } from '../../access/allow.js';
import { Operator, Reason } from '../../access/caller.js';
import { RoundReportResult } from '../../admin/round-report.model.js';
import { ROOM_ARGUMENT } from '../../graphql/arguments.js';

@Resolver()
export class RouletteAdminResolver {
  constructor(
    private readonly reports: RoundReportService,
    private readonly sharedTables: SharedRoundService,
  ) {}

  @Mutation(() => RoundReportResult, { description: "Opens a round at a room's roulette table, if that is idle." })
  @Allow('operator')
  async wakeRouletteTable(
    @Operator() operator: string,
    @Args('room', ROOM_ARGUMENT) room: string,
    @Reason() reason: string,
  ): Promise<RoundReport> {
    return this.reports.requireReport(await this.sharedTables.openRoundIfIdle(room, roulette, { operator, reason }));
  }
}
