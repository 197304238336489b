import { Injectable } from '@nestjs/common';
import { assertDefined } from '#core/common';
import { Database, extractId, isId } from '#platform/database';
import type { AuditContext } from '#domain/players';
import { RoomService } from '#domain/rooms';
import { createUnknownTableRefusal } from '#domain/table-host';
import {
  createNoOpenRoundRefusal,
  readRounds,
  type TableMode,
  type TableReport,
  type TableReportQuery,
} from '#domain/wagering';
import { RoundHostRegistry } from './round-host-registry.js';

/** Operator commands for the rounds and tables of every game. */
@Injectable()
export class RoundAdminService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    private readonly registry: RoundHostRegistry,
  ) {}

  /** Newest first, without permanently closed tables. */
  async listTableReports(query: TableReportQuery): Promise<TableReport[]> {
    if (typeof query.room === 'string') await this.rooms.requireRoom(this.database, query.room);
    const reports = await this.registry.listFromHosts((host) => host.listTableReports(query));
    return reports.sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, query.limit);
  }

  /** Refunds the stakes that no stored outcome has decided. */
  async voidRound(id: string, audit: AuditContext): Promise<void> {
    const roundId = extractId(id);
    const [round] = isId(roundId) ? await readRounds(this.database, [roundId]) : [];
    if (!round) throw createNoOpenRoundRefusal(roundId);
    await this.registry.getHost(round).voidRound(round, audit);
  }

  async setTableMode(id: string, mode: TableMode, audit: AuditContext): Promise<TableReport> {
    const tableId = extractId(id);
    for (const host of isId(tableId) ? this.registry.hosts : []) {
      if (!(await host.findTableReport(tableId))) continue;
      await host.setTableMode(tableId, mode, audit);
      return assertDefined(await host.findTableReport(tableId), `report for tableId=${tableId}`);
    }
    throw createUnknownTableRefusal(tableId);
  }
}
