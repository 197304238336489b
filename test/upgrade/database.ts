const TIMESTAMP_COLUMNS = `
  SELECT table_name, column_name FROM information_schema.columns
  WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'`;

/** Adds `offsetMs` to every timestamp between `after` and `before`. It bypasses triggers, as only a superuser can. */
export async function shiftTimestamps(sql, { offsetMs, after = undefined, before = undefined }) {
  const range = `'${after?.toISOString() ?? '-infinity'}' AND '${before?.toISOString() ?? 'infinity'}'`;
  const updates = (await sql(TIMESTAMP_COLUMNS)).map(
    ({ table_name: table, column_name: column }) =>
      `UPDATE ${table} SET ${column} = ${column} + interval '${offsetMs} ms' WHERE ${column} BETWEEN ${range}`,
  );
  await sql(`SET LOCAL session_replication_role = replica; ${updates.join(';')}`);
}

/** The row count of each table, by name. */
export async function countRows(sql) {
  const rowCounts = {};
  for (const { tablename } of await sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")) {
    rowCounts[tablename] = (await sql(`SELECT count(*)::int FROM ${tablename}`))[0].count;
  }
  return rowCounts;
}
