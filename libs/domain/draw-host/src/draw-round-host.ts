import { Injectable } from '@nestjs/common';
import { Refusal } from '#core/common';
import { Database, LAST_ID, sql } from '#platform/database';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import {
  createNoOpenRoundRefusal,
  recordModeChange,
  type Round,
  type RoundHost,
  type TableMode,
  type TableReport,
  type TableReportQuery,
} from '#domain/wagering';
import { lockPacedTableById } from './paced-table.js';
import { getRoundWorkflowId } from './pacing.js';
import { RoundActivities } from './round.activities.js';
import { beginVoid, lockRound } from './round-transitions.js';
import { loadSharedTable } from './shared-table.js';
import { PacedTableEntity } from './paced-table.entity.js';

// Only a table of shared rounds has a next seed.
const REPORT_SQL = `
  SELECT paced_tables.id, paced_tables.game, paced_tables.room_id AS room, mode, false AS is_private,
    coalesce(player_count, 0) AS player_count, CASE WHEN ended_at IS NULL THEN rounds.id END AS open_round_id
  FROM paced_tables LEFT JOIN rounds ON rounds.id = round_id WHERE next_seed_id IS NOT NULL`;
const selectReport = sql<TableReport, [tableId: string]>(`${REPORT_SQL} AND paced_tables.id = $1`);
const selectReportPage = sql<TableReport, [beforeId: string, roomId: string | null, limit: number]>(`
  ${REPORT_SQL} AND paced_tables.id < $1 AND paced_tables.room_id = coalesce($2, paced_tables.room_id)
  ORDER BY paced_tables.id DESC LIMIT $3`);
const selectTableIds = sql<{ id: string }>('SELECT id FROM paced_tables');

@Injectable()
export class DrawRoundHost implements RoundHost {
  readonly shape = 'draw';

  constructor(
    private readonly database: Database,
    private readonly activities: RoundActivities,
  ) {}

  getWorkflowId(round: Round): string | null {
    return round.tableId === null ? null : getRoundWorkflowId(round);
  }

  /** Each paced round has its own workflow. */
  findLatestRoundId(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  async voidRound({ id }: Pick<Round, 'id'>, audit: AuditContext): Promise<void> {
    const voidedRound = await this.database.transaction(async (tx) => {
      const locked = await lockRound(tx, id);
      if (!locked) throw createNoOpenRoundRefusal(id);
      const { round } = locked;
      if (round.status !== 'OPEN') {
        const advice = round.status === 'DRAWN' ? ' Its outcome is stored and must be paid: retry it instead.' : '';
        throw new Refusal('ROUND_DECIDED', `The round is ${round.status.toLowerCase()}.${advice}`);
      }
      await beginVoid(tx, locked, await recordOperatorAction(tx, audit, 'void round', id));
      return round;
    });
    await this.completeRefunds(voidedRound);
  }

  /** Closing voids the current round, unless its outcome is already stored. */
  async setTableMode(tableId: string, mode: TableMode, audit: AuditContext): Promise<void> {
    const voidedRound = await this.database.transaction(async (tx) => {
      const table = await lockPacedTableById(tx, tableId);
      const shared = await loadSharedTable(tx, table);
      const { current } = shared;
      const reason = await recordModeChange(tx, audit, tableId, mode);
      tx.update(PacedTableEntity, table, { mode: mode === 'DRAINING' && !current ? 'CLOSED' : mode });
      if (mode !== 'CLOSED' || current?.round.status !== 'OPEN') return null;
      await beginVoid(tx, { ...current, shared }, reason);
      return current.round;
    });
    if (voidedRound) await this.completeRefunds(voidedRound);
  }

  async findTableReport(tableId: string): Promise<TableReport | undefined> {
    return (await this.database.query(selectReport, tableId))[0];
  }

  listTableReports({ before, room, limit }: TableReportQuery): Promise<TableReport[]> {
    return this.database.query(selectReportPage, before ?? LAST_ID, room ?? null, limit);
  }

  async listRecentTableIds(): Promise<string[]> {
    return (await this.database.query(selectTableIds)).map(({ id }) => id);
  }

  /** The void is committed, so an error here must not reach the caller as a Refusal, which means no change. */
  private async completeRefunds({ id, endedAt }: Round): Promise<void> {
    if (endedAt !== null) return;
    await this.activities.draw(id).catch((cause: unknown) => {
      const message = `Round ${id} is void, and a worker will refund its remaining bets: ${(cause as Error).message}`;
      throw new Error(message, { cause });
    });
  }
}
