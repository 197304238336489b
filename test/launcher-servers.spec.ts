import { mkdir, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Client, Connection } from '@temporalio/client';
import { execa } from 'execa';
import { queryOnce, startPostgres, startTemporal } from '#operations/local-servers';

let home;
const started = [];
const trackServer = (server) => (started.push(server), server);

beforeAll(async () => {
  // Closed to other users, with awkward characters, and too long a path for a Unix socket.
  home = await mkdtemp(join(tmpdir(), `croupier's #1 100%? ${'long '.repeat(22)}`));
});

afterAll(async () => {
  await Promise.all(started.map((server) => server.stop()));
  await rm(home, { recursive: true, force: true });
});

async function withTemporal(address, work) {
  const connection = await Connection.connect({ address });
  return work(new Client({ connection })).finally(() => connection.close());
}

describe('the private PostgreSQL', () => {
  test('is durable, listens on loopback alone, and wants its password', async () => {
    const url = new URL(process.env.TEST_DATABASE_URL);
    const names = ['fsync', 'synchronous_commit', 'listen_addresses', 'unix_socket_directories', 'server_encoding'];
    const [settings] = await queryOnce(
      url.href,
      `SELECT ${names.map((name) => `current_setting('${name}') AS ${name}`)}`,
    );
    expect(Object.values(settings)).toEqual(['on', 'on', '127.0.0.1', '', 'UTF8']);
    url.password = 'guess';
    await expect(queryOnce(url.href, 'SELECT 1')).rejects.toThrow('password authentication failed');
  });

  test('gets past a half-made cluster, and keeps its data through SIGKILL while a stranger has its pid', async () => {
    const directory = join(home, 'postgres');
    await mkdir(join(directory, 'cluster.draft/cluster'), { recursive: true });
    await writeFile(join(directory, 'cluster.draft/cluster/PG_VERSION'), '15');
    const first = trackServer(await startPostgres({ directory }));
    await queryOnce(first.url, 'CREATE TABLE kept AS SELECT 7 AS chips');
    const { uid } = await stat(join(directory, 'cluster'));
    process.kill(first.pid, 'SIGKILL');
    await first.ended;

    const stranger = execa('sleep', ['60'], { uid, cwd: '/', reject: false });
    for (const file of ['process.pid', 'cluster/postmaster.pid'].map((name) => join(directory, name))) {
      await writeFile(file, (await readFile(file, 'utf8')).replace(/^\d+/, stranger.pid));
    }
    const second = trackServer(await startPostgres({ directory, port: first.port }));
    expect(second.url).toBe(first.url);
    expect(await queryOnce(second.url, 'SELECT chips FROM kept')).toEqual([{ chips: 7 }]);
    expect((await stat(home)).mode & 0o777).toBe(0o700);
    stranger.kill('SIGUSR2');
    expect((await stranger).signal).toBe('SIGUSR2');
  });
});

describe('the private Temporal', () => {
  test('gets past a half-made schema, and keeps its workflows through SIGKILL', async () => {
    const directory = join(home, 'temporal');
    await mkdir(directory);
    for (const file of ['temporal.db', 'first-start-unfinished']) await writeFile(join(directory, file), '');
    const first = trackServer(await startTemporal({ directory }));
    const searchAttributes = { CroupierRoom: ['main'], CroupierGame: ['slots'] };
    await withTemporal(first.address, (client) =>
      client.workflow.start('idle', { workflowId: 'kept', taskQueue: 'nobody', searchAttributes }),
    );
    process.kill(first.pid, 'SIGKILL');
    await first.ended;

    const second = trackServer(await startTemporal({ directory, port: first.port }));
    const found = await withTemporal(second.address, (client) => client.workflow.getHandle('kept').describe());
    expect(found).toMatchObject({ status: { name: 'RUNNING' }, searchAttributes });
  });
});
