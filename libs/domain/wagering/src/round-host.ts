import type { Game } from '#core/games';
import type { AuditContext } from '#domain/players';
import type { Round } from './round.js';
import type { TableMode } from './table-mode.js';

/** The operator's view of a table. It contains no hidden state. */
export interface TableReport {
  readonly id: string;
  readonly game: string;
  readonly room: string;
  readonly mode: TableMode;
  readonly isPrivate: boolean;
  readonly playerCount: number;
  readonly openRoundId: string | null;
}

export interface TableReportQuery {
  readonly room?: string | null;
  /** A table id, exclusive. */
  readonly before?: string;
  readonly limit: number;
}

/** The operator's interface to the host that runs all games of one shape. Every id must be a valid UUID. */
export interface RoundHost {
  readonly shape: Game['shape'];
  /** Null for a round without a workflow. */
  getWorkflowId(round: Round): string | null;
  /** The round that `subjectId` stands for, if it is the subject of a workflow that outlives its rounds. */
  findLatestRoundId(subjectId: string): Promise<string | undefined>;
  /** Refunds the stakes that no stored outcome has decided. */
  voidRound(round: Round, audit: AuditContext): Promise<void>;
  /** `tableId` must be one that `findTableReport` finds. */
  setTableMode(tableId: string, mode: TableMode, audit: AuditContext): Promise<void>;
  findTableReport(tableId: string): Promise<TableReport | undefined>;
  /** Newest first, without permanently closed tables. */
  listTableReports(query: TableReportQuery): Promise<TableReport[]>;
  /** Every table that can have one of this host's latest `roundCount` rounds. */
  listRecentTableIds(roundCount: number): Promise<string[]>;
}
