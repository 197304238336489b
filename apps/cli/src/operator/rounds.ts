import { listStuckItems, type StuckItem } from '#operations/alerts';
import { Database } from '#platform/database';
import { TemporalConfig } from '#platform/scheduler';
import { roulette } from '#core/games';
import { SharedRoundService } from '#domain/draw-host';
import { RoundAdminModule, RoundAdminService, type RoundReport, RoundReportService } from '#operations/round-admin';
import type { ChangeOptions, ListOptions } from '../options.js';
import { formatTable, formatTime, type JsonOption, type ListFormat, printOutput, printList } from '../output.js';
import { createAuditContext, withCasino } from './context.js';

export interface RoundsOptions extends ListOptions {
  readonly stuck?: boolean;
}

const MODULES = [RoundAdminModule];

const ROUNDS: ListFormat<RoundReport> = {
  head: ['ROUND', 'GAME', 'ROOM', 'STATUS', 'BETS', 'OPENED', 'TROUBLE'],
  row: ({ id, game, room, status, betCount, openedAt, trouble }) => [
    id,
    game,
    room,
    status,
    betCount,
    formatTime(openedAt),
    trouble,
  ],
  emptyMessage: 'No round has been played yet.',
};

const STUCK: ListFormat<StuckItem> = {
  head: ['KIND', 'ID', 'GAME', 'ROOM', 'SINCE', 'CAUSE', 'WORKFLOW'],
  row: ({ kind, id, game, room, since, cause, link, workflowId }) => [
    kind,
    id,
    game,
    room,
    formatTime(since),
    cause,
    link ?? workflowId,
  ],
  emptyMessage: 'No round is stuck, and no transfer is waiting.',
};

export function listRounds(options: RoundsOptions): Promise<void> {
  return withCasino(MODULES, (app) =>
    options.stuck
      ? printList(options, STUCK, (limit) => listStuckItems(app.get(Database), app.get(TemporalConfig), limit))
      : printList(options, ROUNDS, (limit) => app.get(RoundReportService).listRecentReports(limit)),
  );
}

export function showRound(id: string, options: JsonOption & Partial<ListOptions>): Promise<void> {
  return withCasino(MODULES, async (app) => {
    const round = await app.get(RoundReportService).requireReport(id);
    const bets = (await app.get(RoundReportService).listBets(round, round.betCount, options.limit)).reverse();
    printOutput(options, { ...round, bets: bets.map((bet) => ({ ...bet, round: undefined })) }, () => {
      const facts = Object.entries({
        Round: round.id,
        Game: `${round.game} in room ${round.room}, rules version ${round.rulesVersion}`,
        Table: round.tableId,
        Status: round.status,
        Opened: formatTime(round.openedAt),
        Ended: formatTime(round.endedAt),
        'Next step due': formatTime(round.duty?.dueAt),
        Trouble: round.trouble,
        Outcome: round.outcome && JSON.stringify(round.outcome),
        'Void reason': round.voidReason,
        Commitment: round.commitment,
        Workflow: round.workflowId,
        'Temporal UI': round.link,
      }).filter(([, value]) => value !== null);
      const rows = bets.map((bet) => [bet.id, bet.playerId, bet.selection, bet.stake, bet.status, bet.returned]);
      return `${formatTable([], facts)}\n\n${formatTable(['BET', 'PLAYER', 'ON', 'STAKE', 'STATUS', 'RETURNED'], rows)}`;
    });
    if (bets.length < round.betCount) {
      console.error(`These are the last ${bets.length} of ${round.betCount} bets. Raise --limit to see more.`);
    }
  });
}

export async function retryRound(id: string, options: ChangeOptions): Promise<void> {
  const workflow = await withCasino(MODULES, (app) =>
    app.get(RoundReportService).retryWorkflow(id, createAuditContext(options.reason)),
  );
  printOutput(options, workflow, () => `It has a fresh workflow: ${workflow.link ?? workflow.workflowId}`);
}

export async function voidRound(id: string, options: ChangeOptions): Promise<void> {
  const round = await withCasino(MODULES, async (app) => {
    await app.get(RoundAdminService).voidRound(id, createAuditContext(options.reason));
    return app.get(RoundReportService).requireReport(id);
  });
  printOutput(options, round, () => 'The round is void, and its undecided stakes are refunded.');
}

export async function wakeTable(room: string, options: ChangeOptions): Promise<void> {
  const round = await withCasino(MODULES, async (app) =>
    app
      .get(RoundReportService)
      .requireReport(
        await app.get(SharedRoundService).openRoundIfIdle(room, roulette, createAuditContext(options.reason)),
      ),
  );
  printOutput(options, round, () => `Round ${round.id} is running.`);
}
