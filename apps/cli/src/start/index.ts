import { join } from 'node:path';
import { z } from 'zod';
import {
  type CasinoEndpoints,
  casinoSettings,
  type DataDirectoryLock,
  lockDataDirectory,
  getDataDirectory,
  DEFAULT_API_PORT,
  LOOPBACK,
  type PostgresServer,
  startPostgres,
  startTemporal,
  type TemporalServer,
  awaitAllOrThrow,
} from '#operations/local-servers';
import { loadSettings, portSetting } from '#platform/config';
import { migrateDatabase } from '../migrate.js';
import { printEndpoints, logProgress } from './output.js';
import {
  buildApiUrl,
  stopOrphanedServices,
  launchService,
  assertPortIsFree,
  createServiceEnvironment,
} from './services.js';
import { Supervisor } from './supervisor.js';

const settingsSchema = casinoSettings.extend({
  CROUPIER_HOST: z.string().trim().default(LOOPBACK),
  CROUPIER_PORT: portSetting.default(DEFAULT_API_PORT),
  TEMPORAL_NAMESPACE: z.string().trim().optional(),
});

interface Launcher {
  settings: z.infer<typeof settingsSchema>;
  directory: string;
  lock: DataDirectoryLock;
  supervisor: Supervisor;
}

/** Runs the whole casino in the foreground, until a signal arrives or a process fails repeatedly. */
export async function runLauncher(): Promise<void> {
  const settings = loadSettings(settingsSchema);
  const directory = getDataDirectory();
  const lock = await lockDataDirectory(directory);
  const supervisor = new Supervisor();
  // Every Ctrl-C arrives twice, from the terminal and from npm, so a repeat must not abort the shutdown.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => supervisor.finish());
  // A closed terminal or pipe is no reason to skip an orderly shutdown.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await startCasino({ settings, directory, lock, supervisor }).catch((error: unknown) => supervisor.finish(error));
    await supervisor.finished;
    logProgress('Stopping');
  } finally {
    await supervisor.stopAll();
    await lock.release();
  }
  logProgress('Stopped');
}

async function startCasino(launcher: Launcher): Promise<void> {
  const { settings, directory, lock, supervisor } = launcher;
  const { CROUPIER_HOST, CROUPIER_PORT } = settings;
  await stopOrphanedServices(directory);
  await assertPortIsFree(CROUPIER_HOST, CROUPIER_PORT);

  const [databaseUrl, temporal] = await awaitAllOrThrow([prepareDatabase(launcher), prepareTemporal(launcher)]);
  const casino: CasinoEndpoints = { databaseUrl, ...temporal, apiUrl: buildApiUrl(CROUPIER_HOST, CROUPIER_PORT) };
  await lock.publish(casino);

  logProgress('Starting the API and the worker');
  const context = { directory, env: createServiceEnvironment(casino), signal: supervisor.signal };
  await awaitAllOrThrow([
    supervisor.supervise('The API', 'service', () => launchService('api', context)),
    supervisor.supervise('The worker', 'service', () => launchService('worker', context)),
  ]);
  printEndpoints(casino, directory, context.env);
}

async function prepareDatabase({ settings, directory, supervisor }: Launcher): Promise<string> {
  let url = settings.DATABASE_URL;
  if (!url) {
    logProgress('Starting PostgreSQL');
    ({ url } = await supervisor.supervise('PostgreSQL', 'server', (previous?: PostgresServer) =>
      startPostgres({ directory: join(directory, 'postgres'), port: previous?.port, signal: supervisor.signal }),
    ));
  }
  logProgress('Migrating the database');
  await migrateDatabase(url);
  return url;
}

async function prepareTemporal({
  settings,
  directory,
  supervisor,
}: Launcher): Promise<Pick<CasinoEndpoints, 'temporalAddress' | 'temporalUiUrl'>> {
  if (settings.TEMPORAL_ADDRESS) {
    return { temporalAddress: settings.TEMPORAL_ADDRESS, temporalUiUrl: settings.CROUPIER_TEMPORAL_UI_URL };
  }
  logProgress('Starting Temporal');
  const { address, uiUrl } = await supervisor.supervise('Temporal', 'server', (previous?: TemporalServer) =>
    startTemporal({
      directory: join(directory, 'temporal'),
      port: previous?.port,
      uiPort: previous?.uiPort ?? 'usual',
      namespace: settings.TEMPORAL_NAMESPACE,
      signal: supervisor.signal,
    }),
  );
  return { temporalAddress: address, temporalUiUrl: uiUrl };
}
