import type { AnyRow } from './array-literal.js';
import type { BulkWrite } from './bulk-write.js';
import type { EntityClass } from './entity.js';
import { type EntityWrites, getEntityWrites } from './entity-writes.js';

type Operation = 'insert' | 'update' | 'upsert' | 'delete';

interface PendingRow {
  readonly operation: Operation;
  readonly row: AnyRow;
}

/** PostgreSQL applies only one of two changes that a single statement makes to a row, and reports nothing. */
export class ConflictingWriteError extends Error {
  override readonly name = 'ConflictingWriteError';
}

/** Buffers a transaction's row changes, so that one statement can apply them all. Rows are read when it is built. */
export class UnitOfWork {
  /** How many writes have been buffered so far. A refused request must not have added any. */
  changeCount = 0;
  private readonly entityRows = new Map<EntityWrites, Map<unknown, PendingRow>>();
  private readonly customRows = new Map<BulkWrite, Map<unknown, AnyRow>>();

  get hasPendingWrites(): boolean {
    return this.entityRows.size > 0 || this.customRows.size > 0;
  }

  insert<Row extends object>(entity: EntityClass<Row>, row: NoInfer<Row>): void {
    this.addRow(getEntityWrites(entity), 'insert', row as AnyRow);
  }

  /** Applies `change` to `row`, which must be the transaction's only copy of that row. */
  update<Row extends object>(entity: EntityClass<Row>, row: NoInfer<Row>, change: Partial<NoInfer<Row>>): void {
    const writes = getEntityWrites(entity);
    for (const property in change) {
      if (!writes.mutableProperties.has(property)) throw new Error(`${entity.name}.${property} is not updatable`);
    }
    this.addRow(writes, 'update', Object.assign(row, change));
  }

  /** Replaces an earlier upsert or delete of the same primary key. */
  upsert<Row extends object>(entity: EntityClass<Row>, row: NoInfer<Row>): void {
    this.addRow(getEntityWrites(entity), 'upsert', row as AnyRow);
  }

  /** Replaces an earlier upsert or delete of the same primary key. */
  delete<Row extends object>(entity: EntityClass<Row>, primaryKey: Partial<NoInfer<Row>>): void {
    this.addRow(getEntityWrites(entity), 'delete', primaryKey);
  }

  /** For a statement that metadata cannot generate, such as an increment. Each `key` takes one row object. */
  write<Row extends object>(write: BulkWrite<Row>, row: Row, key: unknown = row): void {
    const rows = this.customRows.getOrInsertComputed(write, () => new Map());
    if (rows.getOrInsert(key, row as AnyRow) !== row) {
      throw new ConflictingWriteError(`Two rows are buffered for one bulk write under key=${String(key)}`);
    }
    this.changeCount++;
  }

  /** The row that `write` has buffered under `key`, if any. */
  getPendingRow<Row extends object>(write: BulkWrite<Row>, key: unknown): Row | undefined {
    return this.customRows.get(write)?.get(key) as Row | undefined;
  }

  /** Empties the buffer. Writes come in a fixed order, so that equal sets of them share a prepared statement. */
  takePendingWrites(): [BulkWrite, AnyRow[]][] {
    const pending = new Map<BulkWrite, AnyRow[]>();
    for (const [write, rows] of this.customRows) pending.set(write, [...rows.values()]);
    for (const [writes, rows] of this.entityRows) {
      for (const { operation, row } of rows.values())
        pending.getOrInsertComputed(writes[operation], () => []).push(row);
    }
    this.entityRows.clear();
    this.customRows.clear();
    return [...pending].sort(([a], [b]) => a.id - b.id);
  }

  private addRow(writes: EntityWrites, operation: Operation, row: AnyRow): void {
    const rows = this.entityRows.getOrInsertComputed(writes, () => new Map());
    const key = writes.getPrimaryKey(row);
    const pending = rows.get(key);
    this.changeCount++;
    if (operation === 'update' && pending?.row === row && pending.operation !== 'delete') return;
    if (pending && !(isUnconditional(pending.operation) && isUnconditional(operation))) {
      throw new ConflictingWriteError(
        `Cannot ${operation} ${writes.tableName} key=${JSON.stringify(key)}: its ${pending.operation} is still buffered`,
      );
    }
    rows.set(key, { operation, row });
  }
}

/** Its result does not depend on what the row was before, so the last of several such writes is the whole effect. */
const isUnconditional = (operation: Operation): boolean => operation === 'upsert' || operation === 'delete';
