import { mkdir, mkdtemp, readdir, readFile, rm, stat, truncate, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import which from 'which';
import { getLogFilePath, getPidFilePath, queryOnce, startPostgres } from '#operations/local-servers';
import { waitUntil } from './support/wait.js';

const MEGABYTE = 1024 * 1024;
let root;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'croupier-files-'));
});

afterAll(() => rm(root, { recursive: true, force: true }));

const buildNodeCommand = (source) => [process.execPath, '--input-type=module', '--eval', source];

describe('the log of a launched process', () => {
  /** Source that launches a Node script. It runs outside Jest, whose sandbox changes the class of file errors. */
  function buildLaunchSource(directory, script, readyOn) {
    const options = { name: 'writer', directory, command: buildNodeCommand(script), env: {}, stopSignal: 'SIGTERM' };
    return `import { launchProcess } from '#operations/local-servers'; await launchProcess({ ...${JSON.stringify(options)}, readyOn: ${readyOn} });`;
  }

  test('is rotated at 10 MB, and only the newest five files are kept', async () => {
    const directory = join(root, 'rotation');
    // Two runs, so that the count also holds across a restart.
    for (const run of [1, 2]) {
      const script = `for (let i = 0; i < 320; i++) { console.log('${run}'.repeat(100_000)); await new Promise((done) => setTimeout(done, 1)); }`;
      const [node, ...args] = buildNodeCommand(buildLaunchSource(directory, script, "'exit'"));
      await execa(node, args);
    }
    const names = (await readdir(directory)).filter((name) => name.startsWith('output.log')).sort();
    expect(names).toEqual(['output.log', 'output.log.1', 'output.log.2', 'output.log.3', 'output.log.4']);
    for (const name of names) {
      const { size, mode } = await stat(join(directory, name));
      expect(size).toBeLessThan(10.1 * MEGABYTE);
      expect(mode & 0o777).toBe(0o600);
    }
    expect((await readFile(join(directory, 'output.log.1'), 'utf8')).slice(-2)).toBe('2\n');
  });

  /** A file size limit fails writes as a full disk does, and truncating the file frees the space. */
  async function readResumedLog(logFile, source, redirection = '') {
    const command = buildNodeCommand(`process.on('SIGXFSZ', () => undefined); ${source}`);
    const writer = execa('sh', ['-c', `ulimit -f 8; exec "$@" ${redirection}`, 'sh', ...command], {
      env: { LOG_FILE: logFile },
      reject: false,
    });
    const readLog = () => readFile(logFile, 'utf8').catch(() => '');
    try {
      await waitUntil(async () => (await readLog()).length >= 4096, 20_000);
      await sleep(300);
      await truncate(logFile);
      await waitUntil(async () => (await readLog()).includes('heartbeat'), 20_000);
      return await readLog();
    } finally {
      writer.kill();
      await writer;
    }
  }

  test('resumes after failed writes, and records that lines were dropped', async () => {
    const directory = join(root, 'full-disk');
    const source = buildLaunchSource(
      directory,
      `setInterval(() => console.log('heartbeat'.repeat(200)), 10);`,
      '/heartbeat/',
    );
    expect(await readResumedLog(getLogFilePath(directory), source)).toMatch(/log lines were dropped .* EFBIG/);
  });

  test('resumes when a service writes it to a file through standard error', async () => {
    const source = `import { logger } from '#platform/config'; setInterval(() => logger.info('heartbeat'.repeat(200)), 10);`;
    const log = await readResumedLog(join(root, 'stderr.log'), source, '2>>"$LOG_FILE"');
    expect(log).toContain('"msg":"heartbeat');
  });
});

describe('a pid file on a system without /proc', () => {
  let directory, fakePath;

  /** Runs `source` as if on macOS, with a `ps` that translates day names unless its locale is C. */
  const runOnMac = (source, env = {}) => {
    const [node, ...args] = buildNodeCommand(`
      const servers = await import('#operations/local-servers');
      const directory = ${JSON.stringify(directory)};
      Object.defineProperty(process, 'platform', { value: 'darwin' });
      ${source}`);
    return execa(node, args, { env: { PATH: fakePath, ...env }, reject: false });
  };
  const lockOnMac = (env) => runOnMac('await servers.lockDataDirectory(directory);', env);

  async function installPs(name, script) {
    await mkdir(join(root, name));
    await writeFile(join(root, name, 'ps'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return `${join(root, name)}:${process.env.PATH}`;
  }

  /** Writes the pid file that release 0.1.0 would have written for this process under a German locale. */
  async function writeReleasedPidFile() {
    const { stdout } = await execa('ps', ['-o', 'lstart=', '-p', String(process.pid)], {
      env: { LC_ALL: 'C', TZ: 'UTC' },
    });
    const [, , day, time, year] = stdout.trim().split(/\s+/);
    await writeFile(join(directory, 'launcher.pid'), `${process.pid}\nMi ${day} Mär ${time} ${year}\n`);
  }

  beforeAll(async () => {
    directory = join(root, 'data');
    await mkdir(directory);
    const ps = await which('ps');
    const script = `[ "\${LC_ALL:-C}" = C ] && exec ${ps} "$@"\n${ps} "$@" | sed -E "s/(Mon|Tue|Wed|Thu|Fri|Sat|Sun)/$LC_ALL/"`;
    fakePath = await installPs('localized', script);
  });

  test('identifies its process to a reader in another locale and time zone', async () => {
    const { stderr } = await runOnMac(
      `await servers.lockDataDirectory(directory);
       Object.assign(process.env, { LC_ALL: 'ja_JP.UTF-8', TZ: 'Asia/Tokyo' });
       await servers.lockDataDirectory(directory);`,
      { LC_ALL: 'de_DE.UTF-8', TZ: 'Europe/Berlin' },
    );
    expect(stderr).toContain('A casino is already running');
    expect(await lockOnMac()).toMatchObject({ exitCode: 0 });
  });

  test('from release 0.1.0 identifies its process, but not a later one with the same pid', async () => {
    await writeReleasedPidFile();
    expect((await lockOnMac()).stderr).toContain('A casino is already running');
    await utimes(join(directory, 'launcher.pid'), 1, 1);
    expect(await lockOnMac()).toMatchObject({ exitCode: 0 });
  });

  test('is not taken for stale when ps fails', async () => {
    await writeReleasedPidFile();
    const { stderr } = await lockOnMac({ PATH: await installPs('broken', 'echo "out of memory" >&2; exit 1') });
    expect(stderr).toContain(`Cannot tell whether process ${process.pid} is running: out of memory`);
  });
});

test("backup keeps a running PostgreSQL's lock file, even if the pid file does not match the process", async () => {
  const dataDirectory = join(root, 'live');
  const directory = join(dataDirectory, 'postgres');
  const server = await startPostgres({ directory });
  try {
    const lockFile = join(directory, 'cluster/postmaster.pid');
    const { ino } = await stat(lockFile);
    await writeFile(getPidFilePath(directory), `${server.pid}\nanother start time\n`);
    const { stderr } = await execa(process.execPath, ['dist/apps/cli/src/main.js', 'backup', join(root, 'live.dump')], {
      env: { CROUPIER_DATA_DIR: dataDirectory, DATABASE_URL: '' },
      reject: false,
    });
    expect(stderr).toContain('lock file "postmaster.pid" already exists');
    expect(await stat(lockFile)).toMatchObject({ ino });
    expect(await queryOnce(server.url, 'SELECT 1 AS value')).toEqual([{ value: 1 }]);
  } finally {
    await server.stop();
  }
});
