import type { DataSource } from 'typeorm';
import { SettingsError } from '#platform/config';
import { MIGRATIONS } from './migrations/index.js';

const KNOWN_MIGRATION_NAMES = MIGRATIONS.map((Migration) => new Migration().name ?? Migration.name);

export class NewerSchemaError extends SettingsError {}

/** Cheaper than TypeORM's look-up through information_schema: services run this every few seconds. */
async function listAppliedMigrations(dataSource: DataSource): Promise<string[]> {
  const tables = await dataSource.query<unknown[]>("SELECT WHERE to_regclass('migrations') IS NOT NULL");
  if (tables.length === 0) return [];
  return (await dataSource.query<{ name: string }[]>('SELECT name FROM migrations')).map(({ name }) => name);
}

export function assertMigrationsAreKnown(appliedNames: readonly string[]): void {
  const unknownNames = appliedNames.filter((name) => !KNOWN_MIGRATION_NAMES.includes(name));
  if (unknownNames.length > 0) {
    throw new NewerSchemaError(
      `The database was migrated by a newer release of Croupier (unknown migrations: ${unknownNames.join(', ')}). ` +
        'Run that release, or restore a backup taken before the upgrade.',
    );
  }
}

/** Returns the names of the migrations not yet applied. Throws if a newer release has migrated the database. */
export async function listPendingMigrations(dataSource: DataSource): Promise<string[]> {
  const appliedNames = await listAppliedMigrations(dataSource);
  assertMigrationsAreKnown(appliedNames);
  return KNOWN_MIGRATION_NAMES.filter((name) => !appliedNames.includes(name));
}

/** A build that ran on any other schema could lose writes to columns that it does not know. */
export async function assertSchemaIsCurrent(dataSource: DataSource): Promise<void> {
  const { length: pendingCount } = await listPendingMigrations(dataSource);
  if (pendingCount > 0) {
    throw new SettingsError(
      `The database lacks ${pendingCount} of this release's migrations. Run \`croupier migrate\`.`,
    );
  }
}
