import { readdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import type { Account } from '../process.js';
import { getCacheDirectory, installFromConda } from './cache.js';
import { MissingProgramError } from './missing-program-error.js';

const MIN_MAJOR_VERSION = 15;
const DOWNLOAD_MAJOR_VERSION = 18;

/** Debian, the PostgreSQL project's RPMs and Homebrew each keep the server off the PATH, in a directory per version. */
const VERSIONED_DIRECTORIES = [
  { parent: '/usr/lib/postgresql', name: /^\d+$/ },
  { parent: '/usr', name: /^pgsql-\d+$/ },
  { parent: '/opt/homebrew/opt', name: /^postgresql@\d+$/ },
  { parent: '/usr/local/opt', name: /^postgresql@\d+$/ },
];

export interface PostgresRequirements {
  /** The version of an existing cluster, which no other major version can open. */
  major?: number;
  /** The server, unless a client program is all that is needed. */
  program?: string;
  account?: Account;
  signal?: AbortSignal;
}

async function listInstallDirectories({ program = 'postgres' }: PostgresRequirements): Promise<string[]> {
  const onPath = (await which(program, { all: true, nothrow: true })) ?? [];
  const directories = await Promise.all(onPath.map(async (path) => dirname(await realpath(path))));
  for (const { parent, name } of VERSIONED_DIRECTORIES) {
    const versions = (await readdir(parent).catch(() => [])).filter((entry) => name.test(entry));
    directories.push(...versions.toReversed().map((version) => join(parent, version, 'bin')));
  }
  return directories;
}

/** Runs as `account`, which cannot execute an installation in root's home. */
async function meetsRequirements(
  directory: string,
  { major, account, program = 'postgres' }: PostgresRequirements,
): Promise<boolean> {
  const { stdout } = await execa(join(directory, program), ['--version'], { ...account, cwd: '/', reject: false });
  const found = Number(/\(PostgreSQL\) (\d+)/.exec(stdout)?.[1]);
  return major ? found === major : found >= MIN_MAJOR_VERSION;
}

/** The directory that holds `postgres` and `initdb`: the machine's own if it has them, else conda-forge's. */
export async function findPostgresPrograms(requirements: PostgresRequirements = {}): Promise<string> {
  for (const directory of await listInstallDirectories(requirements)) {
    if (await meetsRequirements(directory, requirements)) return directory;
  }
  const major = requirements.major ?? DOWNLOAD_MAJOR_VERSION;
  const prefix = getCacheDirectory(`postgresql-${major}`);
  try {
    await installFromConda(prefix, `postgresql=${major}`, requirements.signal);
    if (await meetsRequirements(join(prefix, 'bin'), requirements)) return join(prefix, 'bin');
    throw new Error(`the copy in ${prefix} cannot be run by the account that PostgreSQL uses`);
  } catch (error) {
    const version = requirements.major
      ? `${major} (the version of the existing data)`
      : `${MIN_MAJOR_VERSION} or later`;
    const command =
      process.platform === 'darwin'
        ? `brew install postgresql@${major}`
        : `sudo apt-get install postgresql${requirements.major ? `-${major}` : ''}`;
    throw new MissingProgramError(`PostgreSQL ${version}`, { 'conda-forge': error }, [
      `Install it with: ${command}`,
      ...(requirements.program ? [] : ['Or set DATABASE_URL to a server of your own.']),
    ]);
  }
}
