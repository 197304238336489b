import { Injectable } from '@nestjs/common';
import { assertDefined, indexByKey, quoteText, Refusal } from '#core/common';
import { Database, extractId, isId } from '#platform/database';
import {
  findTaskBySubject,
  findTasks,
  NO_ACTIVITY_RAN_MESSAGE,
  type ScheduledTaskStatus,
  STUCK_AFTER_MS,
  TemporalConfig,
  WorkflowScheduler,
} from '#platform/scheduler';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import {
  BETS_PER_CHUNK,
  type BetView,
  listBetsBefore,
  listRecentRounds,
  loadRoundViews,
  readRounds,
  type Round,
  type RoundView,
  toBetView,
} from '#domain/wagering';
import { RoundHostRegistry } from './round-host-registry.js';

/** Its property names are keys of the CLI's JSON output. */
export interface RoundReport extends RoundView {
  readonly betCount: number;
  /** Null for an instant round, as is `workflowId`. */
  readonly tableId: string | null;
  readonly workflowId: string | null;
  /** The workflow's scheduled task. Null once it has no work left. */
  readonly duty: ScheduledTaskStatus | null;
  /** Set while an activity fails or the task is overdue. */
  readonly trouble: string | null;
  /** The workflow's URL in the Temporal UI. */
  readonly link: string | null;
}

function describeTaskProblem({ lastError, overdueMs }: ScheduledTaskStatus): string | null {
  if (!lastError && overdueMs < STUCK_AFTER_MS) return null;
  return `${Math.round(overdueMs / 1_000)} s late: ${lastError ?? NO_ACTIVITY_RAN_MESSAGE}`;
}

/** The operator's view of rounds. Reports come from PostgreSQL alone, and contain no unrevealed seed. */
@Injectable()
export class RoundReportService {
  constructor(
    private readonly database: Database,
    private readonly registry: RoundHostRegistry,
    private readonly workflows: WorkflowScheduler,
    private readonly temporal: TemporalConfig,
  ) {}

  async listRecentReports(limit: number): Promise<RoundReport[]> {
    const tableIds = await this.registry.listFromHosts((host) => host.listRecentTableIds(limit));
    return this.createReports(await listRecentRounds(this.database, tableIds, limit));
  }

  /** Takes the id of a round, bet or workflow. A table's id selects its latest round. */
  async findReport(text: string): Promise<RoundReport | undefined> {
    const id = extractId(text);
    if (!isId(id)) return undefined;
    const roundIds = await Promise.all(this.registry.hosts.map((host) => host.findLatestRoundId(id)));
    return (await this.createReports(await readRounds(this.database, [roundIds.find(Boolean) ?? id])))[0];
  }

  async requireReport(id: string): Promise<RoundReport> {
    const report = await this.findReport(id);
    if (!report) throw new Refusal('NOT_FOUND', `There is no round ${quoteText(id)}.`);
    return report;
  }

  /** Latest first. */
  async listBets(round: RoundReport, beforePosition = round.betCount, limit = BETS_PER_CHUNK): Promise<BetView[]> {
    const bets = await listBetsBefore(this.database, { roundId: round.id, position: beforePosition }, limit);
    return bets.map((bet) => toBetView(bet, round));
  }

  /** Restarts the workflow of a round, table or transfer, even if it is stuck in workflow code. */
  async retryWorkflow(text: string, audit: AuditContext): Promise<Pick<RoundReport, 'link'> & { workflowId: string }> {
    const id = extractId(text);
    const task =
      (isId(id) ? await findTaskBySubject(this.database, id) : undefined) ?? (await this.requireReport(id)).duty;
    if (!task) throw new Refusal('ROUND_DECIDED', 'The round is over, so there is nothing to retry.');
    await recordOperatorAction(this.database, audit, 'retry workflow', id);
    await this.workflows.restartWorkflow(task);
    return { workflowId: task.workflowId, link: this.temporal.getWorkflowUrl(task.workflowId) };
  }

  private async createReports(rounds: readonly Round[]): Promise<RoundReport[]> {
    const getWorkflowId = (round: Round): string | null => this.registry.getHost(round).getWorkflowId(round);
    const workflowIds = rounds.flatMap((round) => getWorkflowId(round) ?? []);
    const views = await loadRoundViews(this.database, rounds);
    const tasks = indexByKey(await findTasks(this.database, workflowIds), ({ workflowId }) => workflowId);
    return rounds.map((round, index) => {
      const view = assertDefined(views[index], `view of roundId=${round.id}`);
      const workflowId = getWorkflowId(round);
      const { betCount, tableId } = round;
      const task = tasks.get(workflowId ?? '') ?? null;
      const link = workflowId && this.temporal.getWorkflowUrl(workflowId);
      return { ...view, betCount, tableId, workflowId, duty: task, trouble: task && describeTaskProblem(task), link };
    });
  }
}
