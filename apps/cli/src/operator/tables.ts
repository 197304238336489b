import {
  resumeBetting,
  getBettingSuspensionStatus,
  type BettingSuspensionStatus,
  suspendBetting,
  TABLE_MODES,
  type TableMode,
  type TableReport,
} from '#domain/wagering';
import { RoundAdminModule, RoundAdminService } from '#operations/round-admin';
import type { ChangeOptions, ListOptions } from '../options.js';
import { formatTime, type JsonOption, type ListFormat, printOutput, sanitizeText, printList } from '../output.js';
import { createAuditContext, withTransaction, withCasino } from './context.js';

export interface TablesOptions extends ListOptions {
  readonly room?: string;
}

const TABLES: ListFormat<TableReport> = {
  head: ['TABLE', 'GAME', 'ROOM', 'KIND', 'MODE', 'PLAYERS', 'OPEN ROUND'],
  row: (table) => {
    const kind = table.isPrivate ? 'private' : 'shared';
    return [table.id, table.game, table.room, kind, table.mode, table.playerCount, table.openRoundId];
  },
  emptyMessage: 'There are no tables.',
};

export function listTables(options: TablesOptions): Promise<void> {
  return withCasino([RoundAdminModule], (app) =>
    printList(options, TABLES, (limit) => app.get(RoundAdminService).listTableReports({ room: options.room, limit })),
  );
}

export async function setMode(id: string, mode: TableMode, options: ChangeOptions): Promise<void> {
  const auditContext = createAuditContext(options.reason);
  const table = await withCasino([RoundAdminModule], (app) =>
    app.get(RoundAdminService).setTableMode(id, mode, auditContext),
  );
  printOutput(options, table, () => `The table is ${table.mode.toLowerCase()}. ${TABLE_MODES[table.mode]}`);
}

function printStakes(options: JsonOption, status: BettingSuspensionStatus): void {
  const { stoppedAt, reason, openRounds } = status;
  const state =
    reason === null ? 'are being taken.' : `have been stopped since ${formatTime(stoppedAt) ?? ''}: ${reason}`;
  printOutput(options, status, () => `Stakes ${sanitizeText(state)}\nOpen rounds: ${openRounds}`);
}

export async function showStakes(options: JsonOption): Promise<void> {
  printStakes(options, await withTransaction(getBettingSuspensionStatus));
}

export async function changeStakes(verb: 'stop' | 'resume', options: ChangeOptions): Promise<void> {
  const change = verb === 'stop' ? suspendBetting : resumeBetting;
  printStakes(options, await withTransaction((tx) => change(tx, createAuditContext(options.reason))));
}
