import { readFile } from 'node:fs/promises';
import { execa } from 'execa';

/**
 * Text that distinguishes a process from a later one with the same pid, or undefined if it has exited. Throws if it
 * cannot tell, since callers delete the lock files of a process that has exited.
 */
export async function readProcessIdentity(pid: number): Promise<string | undefined> {
  return process.platform === 'linux' ? readProcIdentity(pid) : (await readStartTime(pid))?.toISOString();
}

/** Whether `identity`, which was recorded at `recordedAt`, belongs to the process that now has `pid`. */
export async function isSameProcess(pid: number, identity: string, recordedAt: Date): Promise<boolean> {
  if (process.platform === 'linux') return identity === (await readProcIdentity(pid));
  const startTime = await readStartTime(pid);
  if (!startTime) return false;
  if (/^\d{4}-\d\d-\d\dT/.test(identity)) return identity === startTime.toISOString();
  // Release 0.1.0 recorded the start in UTC, in the writer's locale. Every locale shows the minutes and seconds.
  const minutesAndSeconds = new RegExp(`\\D0?${startTime.getUTCMinutes()}\\D+0?${startTime.getUTCSeconds()}(?!\\d)`);
  return startTime <= recordedAt && minutesAndSeconds.test(identity);
}

async function readProcIdentity(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch((error: unknown) => {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  });
  if (!stat) return undefined;
  // After the name come the state and, 19 fields on, the start in ticks since boot: see proc(5).
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (state === 'Z') return undefined;
  return [(await readFile('/proc/sys/kernel/random/boot_id', 'utf8')).trim(), fields[18]].join(' ');
}

async function readStartTime(pid: number): Promise<Date | undefined> {
  const { stdout, stderr, exitCode, shortMessage } = await execa(
    'ps',
    ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)],
    { reject: false, extendEnv: false, env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC0' } },
  );
  if (exitCode === 1 && !stdout && !stderr) return undefined;
  const [state = '', ...dateFields] = stdout.trim().split(/\s+/);
  const startTime = new Date(`${dateFields.join(' ')} UTC`);
  if (exitCode !== 0 || Number.isNaN(startTime.getTime())) {
    throw new Error(`Cannot tell whether process ${pid} is running: ${stderr || (shortMessage ?? stdout)}`);
  }
  return state.startsWith('Z') ? undefined : startTime;
}
