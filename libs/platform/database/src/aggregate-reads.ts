import pg from 'pg';
import { logger } from '#platform/config';
import { createBusyRefusal } from './busy-refusal.js';
import { Transaction } from './transaction.js';

const POOL_SIZE = 2;
const MAX_QUEUE_LENGTH = 32;
const QUEUE_TIMEOUT_MS = 5_000;
const STATEMENT_TIMEOUT_MS = 5_000;
const QUERY_CANCELED = '57014';
/** pg-pool gives this error no code or class. */
const QUEUE_TIMEOUT_MESSAGE = 'timeout exceeded when trying to connect';

const BEGIN_SNAPSHOT = `
  BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;
  SET LOCAL statement_timeout = ${STATEMENT_TIMEOUT_MS};
  SET LOCAL idle_in_transaction_session_timeout = ${STATEMENT_TIMEOUT_MS}`;

function isTimeout(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return error.code === QUERY_CANCELED;
  return error instanceof Error && error.message === QUEUE_TIMEOUT_MESSAGE;
}

/** A bulkhead: reads that scan many rows get their own small pool, which connects on first use. */
export class AggregateReadPool {
  private readonly pool: pg.Pool;
  private pendingCount = 0;

  constructor(config: pg.PoolConfig) {
    this.pool = new pg.Pool({ ...config, max: POOL_SIZE, connectionTimeoutMillis: QUEUE_TIMEOUT_MS });
    this.pool.on('error', (error) => logger.warn({ err: error }, 'An idle database connection was lost'));
  }

  async runRead<T>(read: (tx: Transaction) => Promise<T>): Promise<T> {
    if (this.pendingCount >= POOL_SIZE + MAX_QUEUE_LENGTH) throw createBusyRefusal('Too many reads are queued.');
    this.pendingCount++;
    try {
      return await this.runInSnapshot(read);
    } catch (error) {
      throw isTimeout(error) ? createBusyRefusal('The read timed out.') : error;
    } finally {
      this.pendingCount--;
    }
  }

  async close(): Promise<void> {
    await this.pool.end();
  }

  private async runInSnapshot<T>(read: (tx: Transaction) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    try {
      await client.query(BEGIN_SNAPSHOT);
      const tx = new Transaction(client);
      const result = await read(tx);
      // A buffered write must fail as read-only, not be dropped.
      await tx.flush();
      return result;
    } finally {
      await client.query('ROLLBACK').then(
        () => client.release(),
        () => client.release(true),
      );
    }
  }
}
