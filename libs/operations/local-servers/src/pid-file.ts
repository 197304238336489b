import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { readFileIfExists, writePrivateFile } from './files.js';
import { isSameProcess, readProcessIdentity } from './process-identity.js';

export const STOP_GRACE_MS = 20_000;

export async function writePidFile(path: string, pid: number): Promise<void> {
  await writePrivateFile(path, `${pid}\n${(await readProcessIdentity(pid)) ?? 'ended'}\n`);
}

/** The pid that a pid file names, and whether that very process is still running. */
export async function readPidFile(path: string): Promise<{ pid: number; running: boolean } | undefined> {
  const [pid, identity] = (await readFileIfExists(path))?.split('\n') ?? [];
  const recordedAt = statSync(path, { throwIfNoEntry: false })?.mtime;
  if (!pid || !identity || !recordedAt) return undefined;
  return { pid: Number(pid), running: await isSameProcess(Number(pid), identity, recordedAt) };
}

/** Stops the process of an earlier run's pid file. An unrelated process with the same pid is not signalled. */
export async function stopOrphanedProcess(path: string, signal: NodeJS.Signals): Promise<void> {
  const killAt = Date.now() + STOP_GRACE_MS;
  let sent: NodeJS.Signals | undefined;
  for (let left = await readPidFile(path); left?.running; left = await readPidFile(path)) {
    const due = Date.now() < killAt ? signal : 'SIGKILL';
    try {
      if (due !== sent) process.kill(left.pid, due);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
    sent = due;
    await sleep(50);
  }
}
