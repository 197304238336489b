import { globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import pg from 'pg';
import { Database, listEntities, runMigrations } from '#platform/database';
import { combineWrites, listBulkWrites } from '../libs/platform/database/src/bulk-write.js';
import { getEntityWrites } from '../libs/platform/database/src/entity-writes.js';
import { listStatements } from '../libs/platform/database/src/statement.js';
import { createEmptyDatabase } from './support/casino.js';

const DECLARATION_PATTERN = /\b(?:sql|defineBulkWrite)[<(]|@Entity\(/;
const TYPE_ALIASES = { int4: 'int', int8: 'bigint', bool: 'boolean', _text: 'text[]', _uuid: 'uuid[]' };
const SELECT_COLUMNS = `
  SELECT relname AS table_name, attname AS name, typname AS type, NOT attnotnull AS is_nullable,
    EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY(indkey)) AS is_primary
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid JOIN pg_type ON pg_type.oid = atttypid
  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> 'migrations'
    AND attnum > 0 AND NOT attisdropped`;

let client, database;

const formatColumn = (tableName, name, type, isNullable, isPrimary) =>
  `${tableName}.${name} ${type}${isNullable ? '' : ' NOT NULL'}${isPrimary ? ' PRIMARY KEY' : ''}`;

beforeAll(async () => {
  for (const path of globSync('{libs,apps/api,apps/cli,apps/worker}/**/*.ts', {
    exclude: ['**/*.{spec,fixture}.ts'],
  })) {
    if (DECLARATION_PATTERN.test(readFileSync(path, 'utf8'))) await import(resolve(path));
  }
  const url = await createEmptyDatabase();
  await runMigrations(url);
  database = await Database.connect(url, 1);
  client = new pg.Client(url);
  await client.connect();
});

afterAll(() => Promise.all([client?.end(), database?.onApplicationShutdown()]));

it('declares every column of the migrated schema in exactly one entity', async () => {
  const { rows } = await client.query(SELECT_COLUMNS);
  const migrated = rows.map((row) =>
    formatColumn(row.table_name, row.name, TYPE_ALIASES[row.type] ?? row.type, row.is_nullable, row.is_primary),
  );
  const declared = listEntities().flatMap((entity) => {
    const { tableName, columns } = database.getRepository(entity).metadata;
    return columns.map((column) =>
      formatColumn(
        tableName,
        column.databaseName,
        column.isArray ? `${column.type}[]` : column.type,
        column.isNullable,
        column.isPrimary,
      ),
    );
  });
  expect(declared.sort()).toEqual(migrated.sort());
});

it('prepares every statement and bulk write against the migrated schema', async () => {
  // An entity without mutable columns has no SET list, so it cannot be updated or upserted.
  const unusableWrites = listEntities()
    // Bulk writes cannot encode array columns, so such entities are written through repositories.
    .filter((entity) => !database.getRepository(entity).metadata.columns.some(({ isArray }) => isArray))
    .map(getEntityWrites)
    .flatMap((writes) => (writes.mutableProperties.size === 0 ? [writes.update, writes.upsert] : []));
  for (const write of listBulkWrites()) if (!unusableWrites.includes(write)) combineWrites([write]);

  const failures = [];
  for (const { name, text } of listStatements()) {
    // PREPARE takes no utility statements.
    if (/^\s*(?:SET|LOCK|TRUNCATE|ANALYZE|SAVEPOINT|DECLARE|FETCH|CLOSE)\b/.test(text)) continue;
    await client.query(`PREPARE ${name} AS ${text}`).catch((error) => failures.push(`${error.message}: ${text}`));
  }
  expect(failures).toEqual([]);
  expect(listStatements().length).toBeGreaterThan(100);
});
