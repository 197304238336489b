import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { lock } from 'proper-lockfile';

export async function createPrivateDirectory(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
}

/** Writes a file that only its owner can read, and that a crash leaves either whole or absent. */
export async function writePrivateFile(path: string, text: string): Promise<void> {
  await writeFile(`${path}.new`, text, { mode: 0o600, flush: true });
  await rename(`${path}.new`, path);
}

export async function readFileIfExists(path: string): Promise<string | undefined> {
  return existsSync(path) ? (await readFile(path, 'utf8')).trim() : undefined;
}

/** Runs `work` once no other process is doing the same for `path`. The lock of a killed process expires in 10 s. */
export async function withFileLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const release = await lock(path, { realpath: false, retries: { retries: 3600, factor: 1, minTimeout: 250 } });
  try {
    return await work();
  } finally {
    await release();
  }
}
