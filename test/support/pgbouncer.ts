import { existsSync } from 'node:fs';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { findFreePort, launchProcess, retryOnPortConflict } from '#operations/local-servers';

const DEBIAN_PATH = '/usr/sbin/pgbouncer';
const isRoot = process.getuid?.() === 0;

/** Installs Debian's or Homebrew's package if the machine has no PgBouncer. */
async function findPgBouncer() {
  const path = which.sync('pgbouncer', { nothrow: true }) ?? (existsSync(DEBIAN_PATH) && DEBIAN_PATH);
  if (path) return path;
  const run = execa({ stdout: 'inherit', stderr: 'inherit', env: { DEBIAN_FRONTEND: 'noninteractive' } });
  if (process.platform === 'darwin') {
    await run`brew install pgbouncer`;
    return which('pgbouncer');
  }
  if (!isRoot || !existsSync('/etc/debian_version')) {
    throw new Error('These tests need PgBouncer on the PATH. On Debian or Ubuntu: sudo apt-get install pgbouncer');
  }
  await run`apt-get update -qq`;
  await run`apt-get install -y -qq --no-install-recommends pgbouncer`;
  return DEBIAN_PATH;
}

/** Starts a PgBouncer with default settings in front of `databaseUrl`, and returns the URL that goes through it. */
export async function startPgBouncer(databaseUrl, poolMode) {
  const program = await findPgBouncer();
  const url = new URL(databaseUrl);
  const directory = await mkdtemp(join(tmpdir(), 'croupier-pgbouncer-'));
  const [configFile, authFile] = [join(directory, 'pgbouncer.ini'), join(directory, 'users.txt')];
  const upstream = `* = host=${url.hostname} port=${url.port}`;
  // PgBouncer refuses to run as root, and `nobody` must be able to read its files.
  await chmod(directory, 0o711);
  await writeFile(authFile, `"${url.username}" "${url.password}"\n`);
  const server = await retryOnPortConflict(async () => {
    url.port = String(await findFreePort());
    const settings = {
      listen_addr: '127.0.0.1',
      listen_port: url.port,
      unix_socket_dir: '',
      auth_type: 'scram-sha-256',
      auth_file: authFile,
      pool_mode: poolMode,
    };
    const lines = Object.entries(settings).map((entry) => entry.join(' = '));
    await writeFile(configFile, ['[databases]', upstream, '[pgbouncer]', ...lines, ''].join('\n'));
    return launchProcess({
      name: 'PgBouncer',
      directory: join(directory, 'process'),
      command: [program, ...(isRoot ? ['--user=nobody'] : []), configFile],
      env: {},
      stopSignal: 'SIGINT',
      readyOn: /process up/,
    });
  });
  const stop = async () => {
    // Signals that shut down gracefully differ between versions, and wait for clients.
    process.kill(server.pid, 'SIGKILL');
    await server.ended;
    await rm(directory, { recursive: true });
  };
  return { url: url.href, stop };
}
