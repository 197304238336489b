import { LRUCache } from 'lru-cache';
import pg from 'pg';
import type { Repository } from 'typeorm';
import { toSafeInteger } from '#core/common';
import type { EntityClass } from './entity.js';

/** SQL that each connection prepares once. Its rows come back with camelCase names. */
export interface Statement<Row, Values extends unknown[] = unknown[]> {
  readonly name: string;
  readonly text: string;
  /** Never set: it carries the row and parameter types. */
  readonly types?: { readonly row: Row; readonly values: Values };
}

export interface Queryable {
  query<Row, Values extends unknown[]>(statement: Statement<Row, Values>, ...values: NoInfer<Values>): Promise<Row[]>;
}

/** The database or a transaction. */
export interface DatabaseSession extends Queryable {
  getRepository<Row extends object>(entity: EntityClass<Row>): Repository<Row>;
}

const statements: Statement<unknown>[] = [];

/** Every statement that this process has defined. */
export const listStatements = (): readonly Statement<unknown>[] => statements;

/** Call once, at the top of a module: every call prepares another statement. */
export function sql<Row = never, Values extends unknown[] = []>(text: string): Statement<Row, Values> {
  const statement = { name: `croupier_${statements.length + 1}`, text };
  statements.push(statement);
  return statement;
}

const { INT8, NUMERIC, TIMESTAMPTZ } = pg.types.builtins;
const parseDate = pg.types.getTypeParser(TIMESTAMPTZ) as (text: string) => Date;
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, toSafeInteger);
types.setTypeParser(NUMERIC, toSafeInteger);
// Rows that one transaction wrote share their time, and parsing it costs more than the rest of a row.
let lastTimestamp = { text: '', ms: 0 };
types.setTypeParser(TIMESTAMPTZ, (text) => {
  if (text !== lastTimestamp.text) lastTimestamp = { text, ms: parseDate(text).getTime() };
  return lastTimestamp.ms;
});

const camelCaseCache = new LRUCache<string, string>({
  max: 1_000,
  memoMethod: (column) => column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
});

/** Statements issued in the same tick are pipelined in one socket write. */
export async function executeStatement<Row>(
  client: pg.Client,
  statement: Statement<Row>,
  values: unknown[],
): Promise<Row[]> {
  const { name, text } = statement;
  // Not the socket from pg's `stream` option: under TLS, writes bypass that socket's buffer.
  const { stream } = client.connection;
  stream.cork();
  process.nextTick(() => stream.uncork());
  const { fields, rows } = await client.query<unknown[]>({ name, text, values, types, rowMode: 'array' });
  const keys = fields.map((field) => camelCaseCache.memo(field.name));
  return rows.map((cells) => {
    const row: Record<string, unknown> = {};
    keys.forEach((key, index) => (row[key] = cells[index]));
    return row as Row;
  });
}
