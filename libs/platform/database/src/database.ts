import type { OnApplicationShutdown } from '@nestjs/common';
import pg from 'pg';
import type { DataSource, Repository } from 'typeorm';
import { assert } from '#core/common';
import { AggregateReadPool } from './aggregate-reads.js';
import { classifyCommitError } from './commit-errors.js';
import { configureSession, createPoolConfig, type DatabaseClient } from './connection.js';
import { createDataSource } from './data-source.js';
import type { EntityClass } from './entity.js';
import { assertSchemaIsCurrent } from './schema-version.js';
import { type DatabaseSession, type Queryable, executeStatement, sql, type Statement } from './statement.js';
import { Transaction } from './transaction.js';
import { NotificationPublisher } from './notifications.js';

const SESSION_SETTINGS = {
  // A frozen process must not keep its locks.
  idle_in_transaction_session_timeout: '5s',
  lock_timeout: '3s',
  // Every statement here is a keyed look-up. By default the planner would keep a scan that it chose while a
  // table was small, or plan each batch afresh.
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  jit: 'off',
};

const setReadOnlySnapshot = sql('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');

/** Each pooled connection holds this advisory lock in shared mode, which marks the database as in use. */
export const CONNECTION_LOCK = 0x63726f76;
const takeConnectionLock = sql(`SELECT pg_advisory_lock_shared(${CONNECTION_LOCK})`);

/** Runs on a new connection before any other statement. If it rejects, the connection is discarded. */
export type ConnectionCheck = (connection: Queryable) => Promise<void>;

export { CommitOutcomeUnknownError } from './commit-errors.js';

export function isLockTimeout(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === '55P03';
}

export class Database implements DatabaseSession, OnApplicationShutdown {
  private readonly notifications = new NotificationPublisher(this);
  private readonly dataSource: DataSource;
  private readonly aggregateReads: AggregateReadPool;
  private checkConnection: ConnectionCheck | undefined;

  constructor(
    readonly url: string,
    poolSize: number,
  ) {
    this.dataSource = createDataSource(url, poolSize, async (client) => {
      await Promise.all([configureSession(client, SESSION_SETTINGS), executeStatement(client, takeConnectionLock, [])]);
      await this.checkConnection?.({ query: (statement, ...values) => executeStatement(client, statement, values) });
    });
    this.aggregateReads = new AggregateReadPool(createPoolConfig(url, configureSession));
  }

  /** Throws unless the database has exactly this release's migrations. */
  static async connect(url: string, poolSize: number): Promise<Database> {
    const database = new Database(url, poolSize);
    await database.dataSource.initialize();
    try {
      await database.assertSchemaIsCurrent();
    } catch (error) {
      await database.onApplicationShutdown();
      throw error;
    }
    return database;
  }

  assertSchemaIsCurrent(): Promise<void> {
    return assertSchemaIsCurrent(this.dataSource);
  }

  /** Applies to every connection opened from now on that can write. */
  setConnectionCheck(check: ConnectionCheck): void {
    this.checkConnection = check;
  }

  getRepository<Row extends object>(entity: EntityClass<Row>): Repository<Row> {
    return this.dataSource.getRepository(entity);
  }

  async query<Row, Values extends unknown[]>(
    statement: Statement<Row, Values>,
    ...values: NoInfer<Values>
  ): Promise<Row[]> {
    const runner = this.dataSource.createQueryRunner();
    try {
      return await executeStatement((await runner.connect()) as pg.Client, statement, values);
    } finally {
      await runner.release();
    }
  }

  /** Commits if `work` returns and rolls back if it throws. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    let writeError: Promise<unknown> | undefined;
    const { tx, result, written } = await this.dataSource
      .transaction(async (manager) => {
        const { queryRunner } = manager;
        assert(queryRunner, 'The transaction has no QueryRunner');
        const client = (await queryRunner.connect()) as DatabaseClient;
        const tx = new Transaction(client, manager);
        const result = await work(tx);
        // COMMIT will never be sent, so this is a definite rollback.
        if (client.connectionError) throw client.connectionError;
        // COMMIT follows the last writes without waiting for them. If they fail, PostgreSQL takes it as ROLLBACK.
        const written = tx.flush();
        writeError = written.then(
          () => undefined,
          (error: unknown) => error,
        );
        return { tx, result, written };
      })
      .catch(async (error: unknown) => {
        throw writeError ? classifyCommitError(error, await writeError) : error;
      });
    await written;
    this.notifications.send(tx.notificationKeys);
    for (const hook of tx.commitHooks) hook();
    return result;
  }

  /** For reads that must agree with each other. */
  readSnapshot<T>(read: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.transaction(async (tx) => {
      await tx.query(setReadOnlySnapshot);
      return read(tx);
    });
  }

  /**
   * A read-only snapshot for reads that scan or aggregate, with default planner settings, on connections that bets
   * never use. Throws a BUSY Refusal if the queue is full, or the wait or a statement times out.
   */
  runAggregateRead<T>(read: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.aggregateReads.runRead(read);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.notifications.waitUntilSent();
    await Promise.all([this.dataSource.destroy(), this.aggregateReads.close()]);
  }
}
