import type pg from 'pg';
import { DataSource } from 'typeorm';
import { logger } from '#platform/config';
import {
  assertSessionPooling,
  configureSession,
  createPoolConfig,
  NO_TIMEOUTS,
  withAdvisoryLock,
} from './connection.js';
import { listEntities, SnakeCaseNamingStrategy } from './entity.js';
import { MIGRATIONS } from './migrations/index.js';
import { listPendingMigrations } from './schema-version.js';

/** An arbitrary advisory lock key, shared by every release. */
const MIGRATION_LOCK = 0x63726f75;

export function createDataSource(
  url: string,
  poolSize: number,
  onConnect: (client: pg.Client) => Promise<void>,
): DataSource {
  return new DataSource({
    type: 'postgres',
    url,
    poolSize,
    installExtensions: false,
    entities: listEntities(),
    namingStrategy: new SnakeCaseNamingStrategy(),
    migrations: MIGRATIONS,
    extra: createPoolConfig(url, onConnect),
    poolErrorHandler: (error: unknown) => logger.warn({ err: error }, 'An idle database connection was lost'),
  });
}

async function withMigrationSource<T>(url: string, work: (dataSource: DataSource) => Promise<T>): Promise<T> {
  const dataSource = await createDataSource(url, 1, (client) => configureSession(client, NO_TIMEOUTS)).initialize();
  try {
    return await work(dataSource);
  } finally {
    await dataSource.destroy();
  }
}

/** Throws a NewerSchemaError if a newer release has migrated the database. */
export function readPendingMigrations(url: string): Promise<string[]> {
  return withMigrationSource(url, listPendingMigrations);
}

export async function runMigrations(url: string): Promise<void> {
  await assertSessionPooling(url);
  await withAdvisoryLock(url, MIGRATION_LOCK, () =>
    withMigrationSource(url, async (dataSource) => {
      if ((await listPendingMigrations(dataSource)).length > 0) await dataSource.runMigrations({ transaction: 'all' });
    }),
  );
}
