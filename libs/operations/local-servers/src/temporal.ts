import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createPrivateDirectory, writePrivateFile } from './files.js';
import { stopOrphanedProcess } from './pid-file.js';
import { findFreePort, LOOPBACK, retryOnPortConflict } from './ports.js';
import { launchProcess, getPidFilePath, type RunningProcess } from './process.js';
import { findTemporalProgram } from './programs/temporal-program.js';

const DEFAULT_UI_PORT = 8233;
const DATABASE_FILE = 'temporal.db';
const SEARCH_ATTRIBUTES = ['CroupierRoom=Keyword', 'CroupierGame=Keyword'];

const TUNED_PRAGMAS = ['journal_mode=WAL', 'synchronous=NORMAL', 'cache_size=-131072'];
const TUNED_CONFIG = [
  // One machine gains nothing from partitions but the forwarding between them.
  'matching.numTaskqueueReadPartitions=1',
  'matching.numTaskqueueWritePartitions=1',
  // The default delays any timer that is due in under a second.
  'history.timerProcessorMaxTimeShift="50ms"',
  // Above the default 20 reads a second, the server throttles its timer queue and timers fire late.
  'history.timerProcessorMaxPollRPS=500',
];

export interface TemporalOptions {
  directory: string;
  /** Any free port by default. */
  port?: number;
  /** No UI by default. 'usual' is 8233 if that is free, and else any free port. */
  uiPort?: number | 'usual';
  /** False keeps the dev server's default settings. */
  tuned?: boolean;
  /** A namespace to create beside `default`. */
  namespace?: string;
  signal?: AbortSignal;
}

export interface TemporalServer extends RunningProcess {
  address: string;
  port: number;
  uiUrl?: string;
  uiPort?: number;
}

const repeatFlag = (flag: string, values: string[]): string[] => values.flatMap((value) => [flag, value]);

/** Starts Temporal's dev server on the data kept in a directory. */
export async function startTemporal(options: TemporalOptions): Promise<TemporalServer> {
  const { tuned = true, namespace = 'default', signal } = options;
  const directory = resolve(options.directory);
  const program = await findTemporalProgram(signal);
  await createPrivateDirectory(directory);
  await stopOrphanedProcess(getPidFilePath(directory), 'SIGTERM');

  return retryOnPortConflict(async () => {
    const port = options.port ?? (await findFreePort());
    const uiPort = options.uiPort === 'usual' ? await findFreePort(DEFAULT_UI_PORT) : options.uiPort;
    const command = [
      ...[program, 'server', 'start-dev', '--ip', LOOPBACK, '--port', String(port), '--db-filename', DATABASE_FILE],
      ...(uiPort ? ['--ui-port', String(uiPort)] : ['--headless']),
      ...repeatFlag('--namespace', namespace === 'default' ? [] : [namespace]),
      ...repeatFlag('--search-attribute', SEARCH_ATTRIBUTES),
      ...repeatFlag('--sqlite-pragma', tuned ? TUNED_PRAGMAS : []),
      ...repeatFlag('--dynamic-config-value', tuned ? TUNED_CONFIG : []),
    ];
    const running = await withFirstStartRecovery(directory, () =>
      launchProcess({
        name: 'Temporal',
        directory,
        command,
        // The file's name goes into a URL, so it is given without the directory's arbitrary characters.
        cwd: directory,
        env: { HOME: directory, TEMPORAL_VERSION_CHECK_DISABLED: '1', ...(tuned && { GOGC: '400' }) },
        stopSignal: 'SIGTERM',
        readyOn: /^(Temporal )?Server:/,
        signal,
      }),
    );
    const uiUrl = uiPort ? `http://${LOOPBACK}:${uiPort}` : undefined;
    return { ...running, address: `${LOOPBACK}:${port}`, port, uiUrl, uiPort };
  });
}

/** The server creates its schema only if the file is absent, so the file of an interrupted first start is deleted. */
async function withFirstStartRecovery(
  directory: string,
  start: () => Promise<RunningProcess>,
): Promise<RunningProcess> {
  const database = join(directory, DATABASE_FILE);
  const marker = join(directory, 'first-start-unfinished');
  if (existsSync(marker) || !existsSync(database)) {
    await writePrivateFile(marker, '');
    for (const suffix of ['', '-wal', '-shm', '-journal']) await rm(database + suffix, { force: true });
  }
  const running = await start();
  await rm(marker, { force: true });
  return running;
}
