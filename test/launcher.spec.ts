import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { findFreePort, getPidFilePath, queryOnce } from '#operations/local-servers';

const PARTS = ['postgres', 'temporal', 'api', 'worker'];
const launchers = [];
let home, data, port;

beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'croupier launcher '));
  data = join(home, 'my data');
  port = await findFreePort();
});

afterAll(async () => {
  await Promise.all(launchers.map(({ child }) => (child.kill(), child)));
  await rm(home, { recursive: true, force: true });
});

/** Runs the built command from another directory, as an installed package would be run. */
function runCli(command, env = {}) {
  const child = execa(process.execPath, [join(process.cwd(), 'dist/apps/cli/src/main.js'), command], {
    cwd: home,
    env: { CROUPIER_DATA_DIR: data, CROUPIER_PORT: String(port), DATABASE_URL: '', TEMPORAL_ADDRESS: '', ...env },
    all: true,
    reject: false,
  });
  let output = '';
  child.all.on('data', (chunk) => (output += chunk));
  const waitForOutput = async (text) => {
    while (!output.includes(text)) {
      if (child.nodeChildProcess.exitCode !== null)
        throw new Error(`The process exited before printing "${text}":\n${output}`);
      await sleep(50);
    }
    return output;
  };
  launchers.push({ child });
  return { child, waitForOutput };
}

const readPid = async (part, directory = data) =>
  parseInt(await readFile(getPidFilePath(join(directory, part)), 'utf8'));
const readCasino = async () => JSON.parse(await readFile(join(data, 'casino.json'), 'utf8'));
const getReadinessStatus = async (at = port) => (await fetch(`http://127.0.0.1:${at}/readyz`)).status;

async function isRunning(pid) {
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', String(pid)], { reject: false });
  return /^\s*[^Z\s]/.test(stdout);
}

const query = async (sql) => queryOnce((await readCasino()).databaseUrl, sql);

async function occupyPort(taken) {
  const server = createServer((socket) => socket.destroy()).listen(taken, '127.0.0.1');
  await once(server, 'listening');
  return server.unref();
}

// One casino goes through these in order, since starting it is what takes the time.
describe('croupier start', () => {
  let casino;

  test('starts everything, says where it is, and keeps the password to its owner', async () => {
    casino = runCli('start');
    const output = await casino.waitForOutput('Ctrl-C');
    const { databaseUrl, temporalUiUrl } = await readCasino();
    expect(await getReadinessStatus()).toBe(200);
    expect((await fetch(temporalUiUrl)).status).toBe(200);
    for (const place of [`http://127.0.0.1:${port}/graphiql`, temporalUiUrl, data]) expect(output).toContain(place);
    expect(output).not.toContain(new URL(databaseUrl).password);
    for (const path of [data, join(data, 'casino.json')]) expect((await stat(path)).mode & 0o077).toBe(0);
  });

  test('lets an operator command find the casino, and says so when there is none', async () => {
    expect(await runCli('migrate').child).toMatchObject({ exitCode: 0, stdout: 'The database is up to date.' });
    const lost = await runCli('migrate', { CROUPIER_DATA_DIR: join(home, 'nothing') }).child;
    expect(lost).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Start one with `npm start`') });
  });

  test('refuses a second launcher on the same data, or on the same port', async () => {
    const sameData = await runCli('start', { CROUPIER_PORT: String(await findFreePort()) }).child;
    expect(sameData).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(`kill ${casino.child.pid}`) });
    const samePort = await runCli('start', { CROUPIER_DATA_DIR: join(home, 'other') }).child;
    expect(samePort).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(`Port ${port} is taken`) });
    expect(await getReadinessStatus()).toBe(200);
  });

  test.each([
    ['CROUPIER_PORT', '70000'],
    ['DATABASE_URL', '/not/an/address'],
  ])('names a wrong %s', async (name, value) => {
    const result = await runCli('start', { [name]: value }).child;
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(`at ${name}`) });
  });

  test('uses the servers that it is given, and gives up on a part that keeps failing', async () => {
    const { databaseUrl, temporalAddress } = await readCasino();
    const [directory, otherPort] = [join(home, 'other'), await findFreePort()];
    const other = runCli('start', {
      CROUPIER_DATA_DIR: directory,
      CROUPIER_PORT: String(otherPort),
      DATABASE_URL: databaseUrl,
      TEMPORAL_ADDRESS: temporalAddress,
    });
    await other.waitForOutput('Ctrl-C');
    expect(await getReadinessStatus(otherPort)).toBe(200);
    expect(['postgres', 'temporal'].filter((part) => existsSync(join(directory, part)))).toEqual([]);

    // The launcher is suspended while another server binds its API's port.
    const api = await readPid('api', directory);
    other.child.kill('SIGSTOP');
    process.kill(api, 'SIGKILL');
    let squatter;
    while (!(squatter = await occupyPort(otherPort).catch(() => undefined))) await sleep(20);
    other.child.kill('SIGCONT');
    const result = await other.child;
    squatter.close();
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('The API failed 5 times in a row') });
    expect(result.stderr).toContain('EADDRINUSE');
    expect(await isRunning(await readPid('worker', directory))).toBe(false);
  });

  test.each([
    ['postgres', 'PostgreSQL'],
    ['temporal', 'Temporal'],
    ['api', 'The API'],
    ['worker', 'The worker'],
  ])('restarts %s when it is killed', async (part, name) => {
    const killed = await readPid(part);
    process.kill(killed, 'SIGKILL');
    await casino.waitForOutput(`${name} is running again`);
    expect(await readPid(part)).not.toBe(killed);
    expect(await isRunning(await readPid(part))).toBe(true);
  });

  test('leaves nothing behind when it is killed, and starts again on the same data', async () => {
    await query('CREATE TABLE kept AS SELECT 7 AS chips');
    const pids = await Promise.all(PARTS.map((part) => readPid(part)));
    casino.child.kill('SIGKILL');
    for (const pid of pids) while (await isRunning(pid)) await sleep(100);

    casino = runCli('start');
    await casino.waitForOutput('Ctrl-C');
    expect(await query('SELECT chips FROM kept')).toEqual([{ chips: 7 }]);
  });

  test('stops everything in order on Ctrl-C, which npm delivers twice', async () => {
    const pids = await Promise.all(PARTS.map((part) => readPid(part)));
    casino.child.kill('SIGINT');
    await casino.waitForOutput('Stopping');
    casino.child.kill('SIGINT');
    expect((await casino.child).exitCode).toBe(0);
    expect(await Promise.all(pids.map(isRunning))).toEqual(PARTS.map(() => false));
    expect(await readFile(join(data, 'postgres/output.log'), 'utf8')).toContain('database system is shut down');
    expect(existsSync(join(data, 'casino.json'))).toBe(false);
  });
});
