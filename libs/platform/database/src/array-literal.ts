export type AnyRow = Record<string, unknown>;

const quoteText = (text: string): string =>
  text.includes('"') || text.includes('\\') ? `"${text.replace(/["\\]/g, '\\$&')}"` : `"${text}"`;

const ENCODERS = {
  uuid: quoteText,
  text: quoteText,
  int: String,
  bigint: String,
  numeric: String,
  boolean: String,
  timestamptz: (time: number): string => new Date(time).toISOString(),
  // JSON text has no control characters, so a second pass escapes just what `quoteText` would, and faster.
  json: (value: unknown): string => JSON.stringify(JSON.stringify(value)),
};

export type ColumnType = keyof typeof ENCODERS;

export const isColumnType = (type: unknown): type is ColumnType => typeof type === 'string' && type in ENCODERS;

/**
 * Encodes one column of `rows` as a PostgreSQL array literal. The driver's untyped encoder costs a tenth of a bet's
 * CPU time. A run of equal values is encoded once.
 */
export function encodeArrayLiteral(rows: readonly AnyRow[], column: string, type: ColumnType): string {
  const encode = ENCODERS[type] as (value: unknown) => string;
  let previous: unknown = null;
  let encoded = 'NULL';
  const cells = rows.map((row) => {
    const value = row[column] ?? null;
    if (value !== previous) encoded = value === null ? 'NULL' : encode(value);
    previous = value;
    return encoded;
  });
  return `{${cells.join()}}`;
}
