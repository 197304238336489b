import { runMigrations } from '#platform/database';
import { casinoSettings, findCasino } from '#operations/local-servers';
import { loadSettings } from '#platform/config';

export async function migrateDatabase(url: string): Promise<void> {
  try {
    await runMigrations(url);
  } catch (error) {
    // A refused connection to a name with several addresses has a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    const host = URL.parse(url)?.host ?? 'DATABASE_URL';
    throw new Error(`The database at ${host} could not be migrated: ${message || String(code)}`, { cause: error });
  }
}

export async function runMigrateCommand(): Promise<void> {
  await migrateDatabase(loadSettings(casinoSettings).DATABASE_URL ?? (await findCasino()).databaseUrl);
  console.log('The database is up to date.');
}
