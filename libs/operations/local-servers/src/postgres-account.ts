import { open, stat } from 'node:fs/promises';
import { execa } from 'execa';
import { type Account, launchProcess, type LaunchOptions, type RunningProcess } from './process.js';
import { isRoot } from './programs/cache.js';

/** PostgreSQL refuses to run as root, which therefore runs it as the cluster's owner, `postgres` or `nobody`. */
export async function resolvePostgresAccount(cluster: string): Promise<Account | undefined> {
  if (!isRoot) return undefined;
  const owner = await stat(cluster).catch(() => undefined);
  if (owner?.uid) return { uid: owner.uid, gid: owner.gid };
  const name = (await execa('id', ['postgres'], { reject: false })).failed ? 'nobody' : 'postgres';
  const [uid, gid] = await Promise.all([execa('id', ['-u', name]), execa('id', ['-g', name])]);
  return { uid: Number(uid.stdout), gid: Number(gid.stdout) };
}

export interface PostgresLaunchOptions extends Pick<
  LaunchOptions,
  'name' | 'directory' | 'readyOn' | 'account' | 'signal'
> {
  /** The one directory that the program works in. */
  workDirectory: string;
  command: (directoryPath: string) => string[];
}

/**
 * Launches one of PostgreSQL's programs. A non-root account cannot traverse root's private parent directories, so it
 * inherits an open descriptor of `workDirectory`. No parent's permissions change.
 */
export async function launchPostgresProgram({
  workDirectory,
  command,
  ...options
}: PostgresLaunchOptions): Promise<RunningProcess> {
  const { account } = options;
  if (account && (await stat(workDirectory)).uid !== account.uid) {
    await execa('chown', ['-R', `${account.uid}:${account.gid}`, workDirectory]);
  }
  const handle = account && process.platform === 'linux' ? await open(workDirectory) : undefined;
  try {
    return await launchProcess({
      ...options,
      command: command(handle ? '/proc/self/fd/4' : workDirectory),
      descriptor: handle?.fd,
      cwd: '/',
      // The user's PG* variables are meant for some other server, and the output is read in English.
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
      stopSignal: 'SIGINT',
    });
  } finally {
    await handle?.close();
  }
}
