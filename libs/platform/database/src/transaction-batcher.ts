import { Refusal } from '#core/common';
import { createBusyRefusal } from './busy-refusal.js';
import { CommitOutcomeUnknownError, type Database, isLockTimeout } from './database.js';
import type { Transaction } from './transaction.js';

/** A handler's result when another transaction has locked a row that it needs. The request is retried. */
export const LOCKED = Symbol('locked');

/** Decides one request in memory, from what was read under the locks. Throws a Refusal before it writes. */
export type RequestHandler<Request, Result> = (request: Request) => Result | typeof LOCKED;

export interface BatcherOptions<Request, Result> {
  /** Takes the locks and loads the rows for all `requests`. */
  prepare(tx: Transaction, requests: readonly Request[]): Promise<RequestHandler<Request, Result>>;
  /** Each queue runs one transaction at a time, independently of the others. */
  getQueueKey(request: Request): string;
  readonly maxQueuedRequests: number;
}

interface QueuedRequest<Request, Result> {
  readonly request: Request;
  readonly deadline: number;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
  lockedCount: number;
}

/** Resolves, rejects or requeues one request. */
type Completion = () => void;

const MIN_BATCH_LIMIT = 32;
const MAX_BATCH_SIZE = 256;
const QUEUE_TIMEOUT_MS = 5_000;
const MAX_RESPONSE_DELAY_MS = 5;
const MAX_RETRY_DELAY_MS = 50;

/** Half of the pending requests: responses for batch N are then sent while batch N+1 is written. */
const getBatchSize = (pendingCount: number): number =>
  Math.min(Math.max(Math.ceil(pendingCount / 2), MIN_BATCH_LIMIT), MAX_BATCH_SIZE);

/**
 * Group commit: requests that arrive during a transaction share the next one, with its round trips and fsync.
 * A single request starts at once. No request resolves before the commit.
 */
export class TransactionBatcher<Request, Result> {
  private readonly queues = new Map<string, QueuedRequest<Request, Result>[]>();
  private pendingCount = 0;

  constructor(
    private readonly database: Database,
    private readonly options: BatcherOptions<Request, Result>,
  ) {}

  async submit(request: Request): Promise<Result> {
    if (this.pendingCount >= this.options.maxQueuedRequests) throw createBusyRefusal('Too many requests are waiting.');
    this.pendingCount++;
    try {
      return await new Promise<Result>((resolve, reject) =>
        this.enqueue({ request, resolve, reject, deadline: performance.now() + QUEUE_TIMEOUT_MS, lockedCount: 0 }),
      );
    } finally {
      this.pendingCount--;
    }
  }

  private enqueue(entry: QueuedRequest<Request, Result>): void {
    const queueKey = this.options.getQueueKey(entry.request);
    const queue = this.queues.get(queueKey);
    if (queue) queue.push(entry);
    else void this.drainQueue(queueKey, [entry]);
  }

  private async drainQueue(queueKey: string, queue: QueuedRequest<Request, Result>[]): Promise<void> {
    this.queues.set(queueKey, queue);
    const deferred: Completion[] = [];
    const flushDeferred = (): void => deferred.splice(0).forEach((complete) => complete());
    // Requests that arrive in this event-loop iteration join the first batch.
    await new Promise(setImmediate);
    while (queue.length > 0) {
      const now = performance.now();
      const entries = queue.splice(0, getBatchSize(queue.length + deferred.length)).filter((entry) => {
        if (now > entry.deadline)
          entry.reject(createBusyRefusal('The request waited too long for its wallet or table.'));
        return now <= entry.deadline;
      });
      if (entries.length === 0) continue;
      // The previous batch's responses are sent while PostgreSQL writes this batch.
      const flushTimer = deferred.length > 0 ? setTimeout(flushDeferred, MAX_RESPONSE_DELAY_MS) : undefined;
      const completions = await this.runBatch(entries, () => setImmediate(flushDeferred));
      clearTimeout(flushTimer);
      flushDeferred();
      deferred.push(...completions);
    }
    this.queues.delete(queueKey);
    flushDeferred();
  }

  private async runBatch(entries: QueuedRequest<Request, Result>[], onPrepared?: () => void): Promise<Completion[]> {
    const rejectAll = (error: unknown): Completion[] => entries.map((entry) => () => entry.reject(error));
    try {
      return await this.database.transaction(async (tx) => {
        const requests = entries.map(({ request }) => request);
        const handler = await this.options.prepare(tx, requests);
        onPrepared?.();
        return entries.map((entry) => this.handleRequest(entry, tx, handler));
      });
    } catch (error) {
      if (isLockTimeout(error)) return rejectAll(createBusyRefusal('The table is locked.'));
      if (entries.length === 1 || error instanceof CommitOutcomeUnknownError) return rejectAll(error);
      // Nothing was committed. Bisection isolates the failing request.
      const middleIndex = entries.length >> 1;
      return [
        ...(await this.runBatch(entries.slice(0, middleIndex))),
        ...(await this.runBatch(entries.slice(middleIndex))),
      ];
    }
  }

  private handleRequest(
    entry: QueuedRequest<Request, Result>,
    tx: Transaction,
    handler: RequestHandler<Request, Result>,
  ): Completion {
    const initialChangeCount = tx.changeCount;
    try {
      const result = handler(entry.request);
      if (result !== LOCKED) return () => entry.resolve(result);
      const retryDelayMs = Math.random() * Math.min(2 ** ++entry.lockedCount, MAX_RETRY_DELAY_MS);
      return () => setTimeout(() => this.enqueue(entry), retryDelayMs);
    } catch (error) {
      // A refusal that came after a write can only be undone by rolling back.
      if (!(error instanceof Refusal) || tx.changeCount !== initialChangeCount) throw error;
      return () => entry.reject(error);
    }
  }
}
