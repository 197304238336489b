import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createPrivateDirectory, readFileIfExists, writePrivateFile } from './files.js';
import { stopOrphanedProcess, readPidFile } from './pid-file.js';
import { findFreePort, isListening, LOOPBACK, retryOnPortConflict } from './ports.js';
import { resolvePostgresAccount, launchPostgresProgram, type PostgresLaunchOptions } from './postgres-account.js';
import { getPidFilePath, type RunningProcess } from './process.js';
import { findPostgresPrograms } from './programs/postgres-programs.js';
import { queryOnce } from './query-once.js';

const ROLE = 'croupier';
const DATABASE = 'croupier';

const SETTINGS = {
  listen_addresses: LOOPBACK,
  // No socket file: its path has a short limit, and TCP with a password is the only way in.
  unix_socket_directories: '',
  fsync: 'on',
  synchronous_commit: 'on',
  max_connections: '200',
  shared_buffers: '256MB',
  max_wal_size: '4GB',
  checkpoint_timeout: '15min',
  random_page_cost: '1.1',
  // Compiling a query takes longer than any of the casino's queries run.
  jit: 'off',
  // A failing row or statement can hold an unrevealed seed.
  log_error_verbosity: 'terse',
  log_min_error_statement: 'panic',
};

export interface PostgresOptions {
  directory: string;
  /** Any free port by default. */
  port?: number;
  /** More server settings, such as `shared_preload_libraries`. */
  settings?: Record<string, string>;
  signal?: AbortSignal;
}

export interface PostgresServer extends RunningProcess {
  /** Connects as the superuser to the casino's database. */
  url: string;
  port: number;
}

/** Starts the cluster kept in a directory, creating it the first time. */
export async function startPostgres(options: PostgresOptions): Promise<PostgresServer> {
  const directory = resolve(options.directory);
  const cluster = join(directory, 'cluster');
  await createPrivateDirectory(directory);
  await cleanUpPreviousRun(directory, cluster);
  const context = { directory, account: await resolvePostgresAccount(cluster), signal: options.signal };
  const version = await readFileIfExists(join(cluster, 'PG_VERSION'));
  const programs = await findPostgresPrograms({ ...context, major: version ? Number(version) : undefined });
  if (!existsSync(cluster)) await createCluster(cluster, programs, context);
  const password = (await readFile(join(directory, 'password'), 'utf8')).trim();

  const server = await retryOnPortConflict(async () => {
    const port = options.port ?? (await findFreePort());
    const settings = Object.entries({ ...SETTINGS, ...options.settings, port });
    const running = await launchPostgresProgram({
      ...context,
      name: 'PostgreSQL',
      workDirectory: cluster,
      command: (path) => [join(programs, 'postgres'), '-D', path, ...settings.map((pair) => `--${pair.join('=')}`)],
      readyOn: /ready to accept connections/,
    });
    return { ...running, port, url: `postgres://${ROLE}:${password}@${LOOPBACK}:${port}/${DATABASE}` };
  });
  await createDatabase(server.port, password).catch(async (error: unknown) => {
    await server.stop();
    throw error;
  });
  return server;
}

async function cleanUpPreviousRun(directory: string, cluster: string): Promise<void> {
  await stopOrphanedProcess(getPidFilePath(directory), 'SIGINT');
  // PostgreSQL takes any process with the pid in its lock file for a live server, even a zombie or an unrelated process.
  const lockFile = join(cluster, 'postmaster.pid');
  const [lockPid, , , port] = (await readFileIfExists(lockFile))?.split('\n') ?? [];
  if (Number(lockPid) !== (await readPidFile(getPidFilePath(directory)))?.pid) return;
  // Two servers on one cluster corrupt it, so the pid file alone is not trusted. With the lock left, PostgreSQL decides.
  if (!(await isListening(Number(port)))) await rm(lockFile, { force: true });
}

/** The cluster is renamed into position once complete, so an interrupted first start leaves no partial one. */
async function createCluster(
  cluster: string,
  programs: string,
  context: Pick<PostgresLaunchOptions, 'directory' | 'account' | 'signal'>,
): Promise<void> {
  const temporaryDirectory = `${cluster}.draft`;
  await rm(temporaryDirectory, { recursive: true, force: true, maxRetries: 5 });
  await createPrivateDirectory(temporaryDirectory);
  const password = randomBytes(24).toString('hex');
  for (const workDirectory of [context.directory, temporaryDirectory])
    await writePrivateFile(join(workDirectory, 'password'), password);
  await launchPostgresProgram({
    ...context,
    name: 'initdb',
    workDirectory: temporaryDirectory,
    command: (path) => [
      join(programs, 'initdb'),
      ...[`--pgdata=${path}/cluster`, '--encoding=UTF8', '--locale=C'],
      ...[`--username=${ROLE}`, `--pwfile=${path}/password`, '--auth=scram-sha-256'],
    ],
    readyOn: 'exit',
  });
  await rename(join(temporaryDirectory, 'cluster'), cluster);
  await rm(temporaryDirectory, { recursive: true });
}

async function createDatabase(port: number, password: string): Promise<void> {
  const server = { host: LOOPBACK, port, user: ROLE, password, database: 'postgres', ssl: false };
  const found = await queryOnce(server, 'SELECT FROM pg_database WHERE datname = $1', DATABASE);
  if (found.length === 0) await queryOnce(server, `CREATE DATABASE ${DATABASE}`);
}
