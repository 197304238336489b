import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { assertDefined } from '#core/common';
import {
  casinoSettings,
  lockDataDirectory,
  getDataDirectory,
  findPostgresPrograms,
  findLaunchedCasino,
  queryOnce,
  startPostgres,
} from '#operations/local-servers';
import { loadSettings } from '#platform/config';
import { withLibpqEnvironment } from './libpq-environment.js';

/** The database that a backup is taken from or loaded into. */
export class BackupTarget {
  constructor(readonly url: string) {}

  query<Row extends object>(text: string): Promise<Row[]> {
    return queryOnce({ connectionString: this.url, connectionTimeoutMillis: 5_000 }, text);
  }

  async hasCasino(): Promise<boolean> {
    return (await this.query("SELECT WHERE to_regclass('wallets') IS NOT NULL")).length > 0;
  }

  /** Runs the version of a program that matches the server, and returns its output. */
  async run(program: 'pg_dump' | 'pg_restore', args: readonly string[]): Promise<string> {
    const [version] = await this.query<{ major: number }>(
      "SELECT current_setting('server_version_num')::int / 10000 AS major",
    );
    const programDirectory = await findPostgresPrograms({
      major: assertDefined(version, 'the version').major,
      program,
    });
    const result = await withLibpqEnvironment(this.url, (env) =>
      execa(join(programDirectory, program), ['--no-password', ...args], { env, reject: false }),
    );
    if (result.failed) throw new Error(result.stderr || result.shortMessage);
    return result.stdout;
  }
}

/** Works on DATABASE_URL, or else on the private cluster, which is started temporarily if it is not running. */
export async function withTarget<T>(
  { create }: { create: boolean },
  work: (target: BackupTarget) => Promise<T>,
): Promise<T> {
  const directory = getDataDirectory();
  const url = loadSettings(casinoSettings).DATABASE_URL ?? (await findLaunchedCasino(directory))?.databaseUrl;
  if (url) return work(new BackupTarget(url));
  if (!create && !existsSync(join(directory, 'postgres'))) {
    throw new Error(`There is no casino in ${directory}. Set CROUPIER_DATA_DIR or DATABASE_URL.`);
  }
  const lock = await lockDataDirectory(directory);
  try {
    const server = await startPostgres({ directory: join(directory, 'postgres') });
    return await work(new BackupTarget(server.url)).finally(() => server.stop());
  } finally {
    await lock.release();
  }
}
