import { Injectable } from '@nestjs/common';
import { assertDefined, Refusal } from '#core/common';
import { Database, LAST_ID, sql } from '#platform/database';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import {
  recordModeChange,
  type Round,
  type RoundHost,
  type TableMode,
  type TableReport,
  type TableReportQuery,
} from '#domain/wagering';
import { TableHost } from './table-host.js';
import { voidTableRound } from './round-executor.js';
import { createUnknownTableRefusal, readTables, getTableWorkflowId } from './table.js';
import { applyTableChange, rescheduleIfEarlier } from './table-deadlines.js';
import { GameTableEntity } from './game-table.entity.js';

const REPORT_SQL = `
  SELECT id, game, room_id AS room, mode, owner_id IS NOT NULL AS is_private,
    (SELECT count(*) FROM seats WHERE table_id = game_tables.id AND left_at IS NULL) AS player_count,
    (SELECT id FROM rounds WHERE table_id = game_tables.id AND ended_at IS NULL LIMIT 1) AS open_round_id
  FROM game_tables`;
const selectReport = sql<TableReport, [tableId: string]>(`${REPORT_SQL} WHERE id = $1`);
const selectReportPage = sql<TableReport, [beforeId: string, roomId: string | null, limit: number]>(`
  ${REPORT_SQL} WHERE closed_at IS NULL AND id < $1 AND room_id = coalesce($2, room_id) ORDER BY id DESC LIMIT $3`);
const selectRecentTableIds = sql<{ id: string }, [closedTableCount: number]>(`
  SELECT id FROM game_tables WHERE closed_at IS NULL UNION ALL
  (SELECT id FROM game_tables WHERE closed_at IS NOT NULL AND round_id IS NOT NULL ORDER BY closed_at DESC LIMIT $1)`);

@Injectable()
export class TableRoundHost implements RoundHost {
  readonly shape = 'table';

  constructor(
    private readonly database: Database,
    private readonly host: TableHost,
  ) {}

  getWorkflowId({ game, roomId, tableId }: Round): string | null {
    return tableId && getTableWorkflowId(game, roomId, tableId);
  }

  async findLatestRoundId(tableId: string): Promise<string | undefined> {
    return (await readTables(this.database, [tableId]))[0]?.roundId ?? undefined;
  }

  /** Players keep their seats. */
  voidRound({ id, tableId }: Round, audit: AuditContext): Promise<void> {
    return this.host.withTableLock(assertDefined(tableId, `tableId of roundId=${id}`), async (lockedTable) => {
      const loadedRound = lockedTable?.runningRound;
      if (!lockedTable || loadedRound?.round.id !== id)
        throw new Refusal('ROUND_DECIDED', 'The round has already ended.');
      const reason = await recordOperatorAction(lockedTable.tx, audit, 'void round', id);
      applyTableChange(lockedTable, 'VOIDED', () => voidTableRound(lockedTable, loadedRound, reason));
      rescheduleIfEarlier(lockedTable);
    });
  }

  setTableMode(tableId: string, mode: TableMode, audit: AuditContext): Promise<void> {
    return this.host.withTableLock(tableId, async (lockedTable) => {
      if (!lockedTable) throw createUnknownTableRefusal(tableId);
      const { tx, table, runningRound } = lockedTable;
      if (table.closedAt !== null) throw new Refusal('TABLE_CLOSED', 'The table has already closed, for good.');
      const reason = await recordModeChange(tx, audit, tableId, mode);
      const closesNow = mode === 'CLOSED' || (mode === 'DRAINING' && !runningRound);
      applyTableChange(lockedTable, closesNow ? 'CLOSED' : 'MODE_CHANGED', () => {
        if (closesNow && runningRound) voidTableRound(lockedTable, runningRound, reason);
        // With no round running, draining frees every seat and releases every stack.
        tx.update(GameTableEntity, table, { mode: closesNow ? 'DRAINING' : mode });
      });
      rescheduleIfEarlier(lockedTable);
    });
  }

  async findTableReport(tableId: string): Promise<TableReport | undefined> {
    return (await this.database.query(selectReport, tableId))[0];
  }

  listTableReports({ before, room, limit }: TableReportQuery): Promise<TableReport[]> {
    return this.database.query(selectReportPage, before ?? LAST_ID, room ?? null, limit);
  }

  async listRecentTableIds(roundCount: number): Promise<string[]> {
    return (await this.database.query(selectRecentTableIds, roundCount)).map(({ id }) => id);
  }
}
