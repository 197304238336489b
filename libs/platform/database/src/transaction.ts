import type pg from 'pg';
import type { EntityManager, Repository } from 'typeorm';
import { assertDefined } from '#core/common';
import { encodeColumnArrays, combineWrites } from './bulk-write.js';
import type { EntityClass } from './entity.js';
import { type DatabaseSession, executeStatement, type Queryable, sql, type Statement } from './statement.js';
import { UnitOfWork } from './unit-of-work.js';

const selectClock = sql<{ now: number }>('SELECT clock_timestamp() AS now');

export async function readClock(db: Queryable): Promise<number> {
  return assertDefined((await db.query(selectClock))[0], 'clock_timestamp()').now;
}

/** Sends its buffered writes as one statement, before the next query or the commit. */
export class Transaction extends UnitOfWork implements DatabaseSession {
  readonly notificationKeys = new Set<string>();
  readonly commitHooks: (() => void)[] = [];
  private readonly queuedStatements: (readonly [Statement<never>, unknown[]])[] = [];
  private unawaitedFlush: Promise<unknown> | undefined;
  private clock: number | undefined;

  constructor(
    private readonly client: pg.Client,
    private readonly manager?: EntityManager,
  ) {
    super();
  }

  /** The database's time at the last `readClock`. */
  get now(): number {
    return assertDefined(this.clock, 'Transaction.now before readClock()');
  }

  /** Call after taking locks: waiting for one can carry a request past its deadline. */
  async readClock(): Promise<number> {
    this.clock = await readClock(this);
    return this.clock;
  }

  async query<Row, Values extends unknown[]>(
    statement: Statement<Row, Values>,
    ...values: NoInfer<Values>
  ): Promise<Row[]> {
    if (!this.hasPendingWrites && this.queuedStatements.length === 0)
      return executeStatement(this.client, statement, values);
    const [, rows] = await Promise.all([this.flush(), executeStatement(this.client, statement, values)]);
    return rows;
  }

  /** Sends the buffered writes first, so get the repository in the expression that uses it. */
  getRepository<Row extends object>(entity: EntityClass<Row>): Repository<Row> {
    // A failure aborts the transaction, and the last flush reports it.
    this.unawaitedFlush = this.flush();
    this.unawaitedFlush.catch(() => undefined);
    return assertDefined(this.manager, 'EntityManager in an aggregate read').getRepository(entity);
  }

  /** For a statement that must see the buffered writes, which it would not as a part of their statement. */
  queueAfterWrites<Values extends unknown[]>(statement: Statement<never, Values>, ...values: NoInfer<Values>): void {
    this.queuedStatements.push([statement, values]);
    this.changeCount++;
  }

  /** Publishes `key` to every process after the commit. */
  notifyAfterCommit(key: string): void {
    this.notificationKeys.add(key);
  }

  afterCommit(hook: () => void): void {
    this.commitHooks.push(hook);
  }

  /** Throws synchronously if the writes cannot be encoded, so that no statement is pipelined behind them. */
  flush(): Promise<unknown> {
    const written = this.hasPendingWrites ? this.sendWrites() : undefined;
    const queued = this.queuedStatements
      .splice(0)
      .map(([statement, values]) => executeStatement(this.client, statement, values));
    return Promise.all([this.unawaitedFlush, written, ...queued]);
  }

  private sendWrites(): Promise<unknown> {
    const writes = this.takePendingWrites();
    const values = writes.flatMap(([write, rows]) => encodeColumnArrays(write, rows));
    return executeStatement(this.client, combineWrites(writes.map(([write]) => write)), values);
  }
}
