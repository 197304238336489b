import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { loadSettings, portSetting } from '#platform/config';
import { START_COMMAND } from './commands.js';
import { withFileLock, createPrivateDirectory, readFileIfExists, writePrivateFile } from './files.js';
import { readPidFile, writePidFile } from './pid-file.js';
import { LOOPBACK } from './ports.js';

export const DEFAULT_API_PORT = 4000;

/** The addresses of a running casino. */
export interface CasinoEndpoints {
  databaseUrl: string;
  temporalAddress: string;
  /** Unknown for a Temporal server of the user's own, unless CROUPIER_TEMPORAL_UI_URL gives it. */
  temporalUiUrl?: string;
  apiUrl: string;
}

/** `npm run` changes to the project's directory, and keeps the caller's in INIT_CWD. */
export const resolveCallerPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);

export function getDataDirectory(): string {
  const { CROUPIER_DATA_DIR } = loadSettings(z.object({ CROUPIER_DATA_DIR: z.string().optional() }));
  return CROUPIER_DATA_DIR ? resolveCallerPath(CROUPIER_DATA_DIR) : resolve('.croupier');
}

const getLauncherFilePath = (directory: string): string => join(directory, 'launcher.pid');
const getEndpointsFilePath = (directory: string): string => join(directory, 'casino.json');

export interface DataDirectoryLock {
  /** Writes the endpoints file, which operator commands read. */
  publish: (casino: CasinoEndpoints) => Promise<void>;
  release: () => Promise<void>;
}

/** Makes this process the only launcher on a data directory. The lock ends with the process. */
export async function lockDataDirectory(directory: string): Promise<DataDirectoryLock> {
  const [launcherFile, endpointsFile] = [getLauncherFilePath(directory), getEndpointsFilePath(directory)];
  // It holds a password and unrevealed seeds, and may lie inside somebody's repository.
  if (!existsSync(directory)) {
    await createPrivateDirectory(directory);
    await writeFile(join(directory, '.gitignore'), '*\n');
  }
  await withFileLock(launcherFile, async () => {
    const holder = await readPidFile(launcherFile);
    if (holder?.running) {
      throw new Error(
        `A casino is already running on the data in ${directory}. Stop it with Ctrl-C or \`kill ${holder.pid}\`, ` +
          'or give this one its own CROUPIER_DATA_DIR and CROUPIER_PORT.',
      );
    }
    await rm(endpointsFile, { force: true });
    await writePidFile(launcherFile, process.pid);
  });
  return {
    publish: (casino) => writePrivateFile(endpointsFile, `${JSON.stringify(casino, null, 2)}\n`),
    release: async () => {
      for (const file of [endpointsFile, launcherFile]) await rm(file, { force: true });
    },
  };
}

export const casinoSettings = z.object({
  DATABASE_URL: z
    .string()
    .trim()
    .regex(/^postgres(ql)?:\/\//i, 'must be a postgres:// address')
    .optional(),
  TEMPORAL_ADDRESS: z.string().trim().optional(),
  CROUPIER_TEMPORAL_UI_URL: z.url().optional(),
  CROUPIER_PORT: portSetting.optional(),
});

export async function findLaunchedCasino(directory: string): Promise<CasinoEndpoints | undefined> {
  if (!(await readPidFile(getLauncherFilePath(directory)))?.running) return undefined;
  const text = await readFileIfExists(getEndpointsFilePath(directory));
  return text ? (JSON.parse(text) as CasinoEndpoints) : undefined;
}

/** The casino that an operator command should act on: the one that the environment names, or else the launcher's. */
export async function findCasino(): Promise<CasinoEndpoints> {
  const settings = loadSettings(casinoSettings);
  const directory = getDataDirectory();
  const launched = await findLaunchedCasino(directory);
  // One casino's database must never be paired with another's Temporal or API.
  const local = !settings.DATABASE_URL || settings.DATABASE_URL === launched?.databaseUrl ? launched : undefined;
  const databaseUrl = settings.DATABASE_URL ?? local?.databaseUrl;
  const temporalAddress = settings.TEMPORAL_ADDRESS ?? local?.temporalAddress;
  if (!databaseUrl || !temporalAddress) {
    throw new Error(
      `No casino ${settings.DATABASE_URL ? 'with this DATABASE_URL ' : ''}is running on the data in ${directory}. ` +
        `Start one with \`${START_COMMAND}\`, point CROUPIER_DATA_DIR at a running one, ` +
        'or set both DATABASE_URL and TEMPORAL_ADDRESS.',
    );
  }
  const localUiUrl = temporalAddress === local?.temporalAddress ? local.temporalUiUrl : undefined;
  return {
    databaseUrl,
    temporalAddress,
    temporalUiUrl: settings.CROUPIER_TEMPORAL_UI_URL ?? localUiUrl,
    apiUrl: resolveApiUrl(local, settings.CROUPIER_PORT),
  };
}

function resolveApiUrl(launched: CasinoEndpoints | undefined, port: number | undefined): string {
  return launched && !port ? launched.apiUrl : `http://${LOOPBACK}:${port ?? DEFAULT_API_PORT}`;
}

/** For commands that need only the public API. */
export async function findApiUrl(): Promise<string> {
  return resolveApiUrl(await findLaunchedCasino(getDataDirectory()), loadSettings(casinoSettings).CROUPIER_PORT);
}
