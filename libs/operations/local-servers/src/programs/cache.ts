import { existsSync } from 'node:fs';
import { chmod, mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { z } from 'zod';
import { loadSettings } from '#platform/config';
import { withFileLock } from '../files.js';

export const isRoot = process.getuid?.() === 0;

/** A directory of downloaded programs, shared by all of a user's clones. */
export function getCacheDirectory(name: string): string {
  const { CROUPIER_CACHE_DIR, XDG_CACHE_HOME } = loadSettings(
    z.object({ CROUPIER_CACHE_DIR: z.string().optional(), XDG_CACHE_HOME: z.string().optional() }),
  );
  // Root's home is closed to the account that PostgreSQL runs under.
  const caches = isRoot ? '/var/cache' : (XDG_CACHE_HOME ?? join(homedir(), '.cache'));
  return resolve(CROUPIER_CACHE_DIR ?? join(caches, 'croupier'), name);
}

const getMarkerPath = (directory: string): string => join(directory, '.complete');

export const isCached = (directory: string): boolean => existsSync(getMarkerPath(directory));

/** Runs `install` unless `directory` is complete. The files of an interrupted attempt are deleted first. */
export async function fillCache(directory: string, install: () => Promise<void>): Promise<void> {
  if (isCached(directory)) return;
  const cache = resolve(directory, '..');
  if (await mkdir(cache, { recursive: true })) await chmod(cache, 0o755);
  await withFileLock(directory, async () => {
    if (isCached(directory)) return;
    await rm(directory, { recursive: true, force: true });
    await install();
    await writeFile(getMarkerPath(directory), '');
  });
}

/** Installs a conda-forge package as `directory`, with whichever of the three clients the machine has. */
export async function installFromConda(directory: string, spec: string, signal?: AbortSignal): Promise<void> {
  await fillCache(directory, async () => {
    // A shell set up for conda has it as a function, and names the program in these variables.
    const names = ['micromamba', 'mamba', 'conda', process.env.MAMBA_EXE, process.env.CONDA_EXE];
    const client = names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean);
    if (!client) throw new Error('there is no micromamba, mamba or conda on the PATH');
    console.error(`Installing ${spec} from conda-forge into ${directory} (first time only)`);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await execa(client, ['create', '--yes', '--quiet', '--prefix', directory, ...channel, spec], {
      stdin: 'ignore',
      cancelSignal: signal,
    });
    // Whatever root's umask is, PostgreSQL's account has to run these.
    if (isRoot) await execa('chmod', ['-R', 'a+rX', directory]);
  });
}
