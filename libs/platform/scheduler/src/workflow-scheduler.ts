import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Client, Connection, type WorkflowStartOptions } from '@temporalio/client';
import type { Transaction } from '#platform/database';
import { logger } from '#platform/config';
import { WAKE_SIGNAL, type WorkflowInput } from './contract.js';
import { type ScheduledTask, scheduleTask } from './scheduled-tasks.js';
import { GAME_ATTRIBUTE, isInvalidArgument, ROOM_ATTRIBUTE } from './search-attributes.js';
import { TemporalConfig } from './temporal.config.js';

const CALL_TIMEOUT_MS = 5_000;
/** Short, so that another worker takes over soon after one dies. */
const WORKFLOW_TASK_TIMEOUT_MS = 3_000;
/** How long after Temporal has rejected the search attributes they are sent again. */
const ATTRIBUTE_RETRY_MS = 300_000;

/** Starts and signals the workflows of scheduled tasks. */
@Injectable()
export class WorkflowScheduler implements OnModuleDestroy {
  readonly connection: Connection;
  private readonly client: Client;
  private readonly pendingCalls = new Set<Promise<void>>();
  private omitAttributesUntil = 0;

  constructor(private readonly settings: TemporalConfig) {
    // gRPC would otherwise wait up to two minutes between attempts to reach a server that has come back.
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1_000 };
    this.connection = Connection.lazy({ ...settings.connection, channelArgs });
    this.client = new Client({ connection: this.connection, namespace: settings.namespace });
  }

  get pendingCallCount(): number {
    return this.pendingCalls.size;
  }

  /** Stores `task`, and starts its workflow after the commit. The response does not wait for the start. */
  scheduleAndStart(tx: Transaction, task: ScheduledTask): void {
    scheduleTask(tx, task);
    tx.afterCommit(() => this.trackPendingCall(task, this.startWorkflow(task, 'USE_EXISTING')));
  }

  /** Stores an earlier deadline than the workflow is sleeping towards, and wakes it after the commit. */
  rescheduleAndSignal(tx: Transaction, task: ScheduledTask): void {
    scheduleTask(tx, task);
    tx.afterCommit(() => this.trackPendingCall(task, this.signalWithStart(task)));
  }

  /** Starts the workflow if it is not running. */
  signalWithStart(task: ScheduledTask): Promise<void> {
    return this.sendStartRequest(task, (options) =>
      this.client.workflow.signalWithStart(task.workflowType, { ...options, signal: WAKE_SIGNAL }),
    );
  }

  /** Replaces the running workflow with a new one, which resumes from the stored state. */
  async restartWorkflow(task: ScheduledTask): Promise<void> {
    await this.startWorkflow(task, 'TERMINATE_EXISTING');
  }

  /** How long the oldest workflow task has been waiting for a worker. */
  async getBacklogSeconds(): Promise<number> {
    const { namespace, taskQueue } = this.settings;
    // A request that names no type of task is about workflow tasks.
    const request = { namespace, taskQueue: { name: taskQueue }, reportStats: true };
    const { stats } = await this.withTimeout(() => this.connection.workflowService.describeTaskQueue(request));
    return stats?.approximateBacklogAge?.seconds?.toNumber() ?? 0;
  }

  withTimeout<T>(call: () => Promise<T>, timeoutMs = CALL_TIMEOUT_MS): Promise<T> {
    return this.connection.withDeadline(Date.now() + timeoutMs, call);
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.pendingCalls);
    await this.connection.close();
  }

  private startWorkflow(
    task: ScheduledTask,
    workflowIdConflictPolicy: 'USE_EXISTING' | 'TERMINATE_EXISTING',
  ): Promise<void> {
    return this.sendStartRequest(task, (options) =>
      this.client.workflow.start(task.workflowType, { ...options, workflowIdConflictPolicy }),
    );
  }

  /** Search attributes only serve the Temporal UI, so a namespace that lacks them gets the request without them. */
  private async sendStartRequest(
    task: ScheduledTask,
    send: (options: WorkflowStartOptions) => Promise<unknown>,
  ): Promise<void> {
    const options = this.createStartOptions(task);
    const { roomId, game } = task;
    if (roomId === null || game === null || Date.now() < this.omitAttributesUntil) {
      await this.withTimeout(() => send(options));
      return;
    }
    const typedSearchAttributes = [
      { key: ROOM_ATTRIBUTE, value: roomId },
      { key: GAME_ATTRIBUTE, value: game },
    ];
    try {
      await this.withTimeout(() => send({ ...options, typedSearchAttributes }));
    } catch (error) {
      if (!isInvalidArgument(error)) throw error;
      await this.withTimeout(() => send(options));
      this.omitAttributesUntil = Date.now() + ATTRIBUTE_RETRY_MS;
      logger.warn({ err: error }, 'Starting workflows without search attributes. Run croupier doctor');
    }
  }

  private createStartOptions({ workflowId, subjectId, roomId, game, dueAt }: ScheduledTask): WorkflowStartOptions {
    const input: WorkflowInput = { id: subjectId, dueAt };
    const options = {
      workflowId,
      taskQueue: this.settings.taskQueue,
      args: [input],
      workflowTaskTimeout: WORKFLOW_TASK_TIMEOUT_MS,
    };
    if (roomId === null || game === null) return options;
    return { ...options, staticSummary: `\`${game}\` in room \`${roomId}\`` };
  }

  private trackPendingCall({ workflowId }: ScheduledTask, call: Promise<void>): void {
    const tracked = call
      .catch((error: unknown) =>
        logger.warn({ err: error, workflowId }, 'A workflow call failed; the reconciler will retry it'),
      )
      .finally(() => this.pendingCalls.delete(tracked));
    this.pendingCalls.add(tracked);
  }
}
