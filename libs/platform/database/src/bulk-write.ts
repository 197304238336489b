import { type AnyRow, encodeArrayLiteral, type ColumnType } from './array-literal.js';
import { toSnakeCase } from './entity.js';
import { sql, type Statement } from './statement.js';

/** A write that takes any number of rows, sent as one array per column. */
export interface BulkWrite<Row = unknown> {
  readonly id: number;
  readonly columns: readonly (readonly [string, ColumnType])[];
  /** Never set: it carries the row type. */
  readonly row?: Row;
  readonly build: (rows: string, columns: string) => string;
}

const bulkWrites: BulkWrite[] = [];

/** Every bulk write that this process has defined. */
export const listBulkWrites = (): readonly BulkWrite[] => bulkWrites;

/** `build` gets a FROM item named `given`, and its snake_case column list. */
export function defineBulkWrite<Row>(
  columns: Partial<Record<keyof Row & string, ColumnType>>,
  build: (rows: string, columns: string) => string,
): BulkWrite<Row> {
  const write = { id: bulkWrites.length + 1, columns: Object.entries(columns) as [string, ColumnType][], build };
  bulkWrites.push(write);
  return write;
}

const combinedStatements = new Map<string, Statement<never>>();

/** One statement for all the writes, so that a transaction's changes cost one round trip. */
export function combineWrites(writes: readonly BulkWrite[]): Statement<never> {
  const key = writes.map(({ id }) => id).join();
  let statement = combinedStatements.get(key);
  if (!statement) {
    let parameterCount = 0;
    const parts = writes.map(({ id, columns, build }) => {
      const names = columns.map(([name]) => toSnakeCase(name)).join(', ');
      const arrays = columns.map(([, type]) => `$${++parameterCount}::${type}[]`).join(', ');
      return `write_${id} AS (${build(`unnest(${arrays}) AS given (${names})`, names)})`;
    });
    statement = sql(`WITH ${parts.join(', ')} SELECT`);
    combinedStatements.set(key, statement);
  }
  return statement;
}

export function encodeColumnArrays({ columns }: BulkWrite, rows: readonly AnyRow[]): string[] {
  return columns.map(([name, type]) => encodeArrayLiteral(rows, name, type));
}
