import { chown, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { CommitOutcomeUnknownError, Database, runMigrations, TransactionBatcher, sql } from '#platform/database';
import { readClusterState } from '#operations/restore';
import { queryOnce, startPostgres } from '#operations/local-servers';
import { TestCasino } from './support/casino.js';
import { startPgBouncer } from './support/pgbouncer.js';
import { createCertificates } from './support/tls.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const INSTALL_TIMEOUT_MS = 600_000;
const EXPECTED_SETTINGS = {
  lock_timeout: '3s',
  idle_in_transaction_session_timeout: '5s',
  enable_seqscan: 'off',
  synchronous_commit: 'on',
  default_transaction_isolation: 'read committed',
};
const selectSettings = sql('SELECT json_object_agg(name, current_setting(name)) AS settings FROM pg_settings');
const readSettings = async (db) => (await db.query(selectSettings))[0].settings;

let directory, server, certificates, database;

const runCli = (args, DATABASE_URL, env = {}) =>
  execa(process.execPath, ['--no-opt', 'dist/apps/cli/src/main.js', ...args], {
    env: { DATABASE_URL, TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS, CROUPIER_DATA_DIR: directory, ...env },
    reject: false,
  });

async function createDatabase(name, serverUrl = server.url) {
  await queryOnce(server.url, `CREATE DATABASE ${name}`);
  return new URL(name, serverUrl).href;
}

async function withDatabase(url, work) {
  const connected = await Database.connect(url, 1);
  return work(connected).finally(() => connected.onApplicationShutdown());
}

async function enableTls() {
  certificates = await createCertificates(directory);
  const cluster = join(directory, 'postgres', 'cluster');
  const { uid, gid } = await stat(cluster);
  const { cert, key } = certificates.serverOptions;
  for (const [name, pem] of Object.entries({ 'server.crt': cert, 'server.key': key })) {
    await writeFile(join(cluster, name), pem, { mode: 0o600 });
    await chown(join(cluster, name), uid, gid);
  }
  const rules = await readFile(join(cluster, 'pg_hba.conf'), 'utf8');
  await writeFile(join(cluster, 'pg_hba.conf'), `hostnossl tls_only all all reject\n${rules}`);
  await queryOnce(server.url, 'ALTER SYSTEM SET ssl = on');
  await queryOnce(server.url, 'SELECT pg_reload_conf()');
  await waitUntil(async () => (await queryOnce(server.url, 'SHOW ssl'))[0].ssl === 'on');
}

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), 'croupier-connections-'));
  server = await startPostgres({ directory: join(directory, 'postgres') });
  await runMigrations(server.url);
  database = await Database.connect(server.url, 2);
});

afterAll(async () => {
  await database?.onApplicationShutdown();
  await server?.stop();
  await rm(directory, { recursive: true, force: true });
});

describe('aggregate reads', () => {
  it('are read-only and use default planner settings', async () => {
    const expected = { transaction_read_only: 'on', enable_seqscan: 'on', statement_timeout: '5s' };
    expect(await database.runAggregateRead(readSettings)).toMatchObject(expected);
  });

  it('are refused past the queue limit, while transactions still get connections', async () => {
    const { promise, resolve } = Promise.withResolvers();
    const queued = runConcurrently(34, () => database.runAggregateRead(() => promise));
    await expect(database.runAggregateRead(readSettings)).rejects.toMatchObject({ code: 'BUSY' });
    expect(await database.transaction(readSettings)).toMatchObject(EXPECTED_SETTINGS);
    resolve('done');
    expect(await queued).toEqual(Array(34).fill('done'));
  });

  it('are refused when a statement times out', async () => {
    const read = database.runAggregateRead(async (tx) => {
      await tx.query(sql('SET LOCAL statement_timeout = 10'));
      await tx.query(sql('SELECT pg_sleep(10)'));
    });
    await expect(read).rejects.toMatchObject({ code: 'BUSY' });
  });
});

describe('an error at COMMIT', () => {
  const insertRow = sql('INSERT INTO deferred_failures VALUES ($1, $2)');
  const submitBatch = (batch, failure) => {
    const transactions = new TransactionBatcher(database, {
      prepare: async (tx) => (request) => tx.queueAfterWrites(insertRow, batch, request),
      getQueueKey: () => 'only',
      maxQueuedRequests: 3,
    });
    return Promise.allSettled([null, failure, null].map((request) => transactions.submit(request)));
  };

  beforeAll(() =>
    queryOnce(
      server.url,
      `CREATE TABLE deferred_failures (batch text, failure text);
      CREATE FUNCTION raise_failure() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NEW.failure = 'terminate' THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(10); END IF;
        RAISE 'deferred failure' USING ERRCODE = NEW.failure;
      END $$;
      CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON deferred_failures INITIALLY DEFERRED
        FOR EACH ROW WHEN (NEW.failure IS NOT NULL) EXECUTE FUNCTION raise_failure()`,
    ),
  );

  it.each(['23505', '40001', '40P01', '57014', 'P0001'])('fails only its own request for SQLSTATE %s', async (code) => {
    const fulfilled = { status: 'fulfilled' };
    expect(await submitBatch(code, code)).toMatchObject([fulfilled, { reason: { code } }, fulfilled]);
    expect(await queryOnce(server.url, 'SELECT FROM deferred_failures WHERE batch = $1', code)).toHaveLength(2);
  });

  it.each(['08007', '40003', '53100', '58030', 'XX000', 'terminate'])('is never retried for %s', async (failure) => {
    const results = await submitBatch(failure, failure);
    expect(results.map(({ reason }) => reason)).toEqual(Array(3).fill(expect.any(CommitOutcomeUnknownError)));
  });

  it('is definite if the session timed out before the COMMIT', async () => {
    const transaction = database.transaction(async (tx) => {
      const [{ pid }] = await tx.query(
        sql("SELECT pg_backend_pid() AS pid, set_config('idle_in_transaction_session_timeout', '1', true)"),
      );
      await waitUntil(
        async () => !(await queryOnce(server.url, 'SELECT FROM pg_stat_activity WHERE pid = $1', pid))[0],
      );
    });
    await expect(transaction).rejects.toMatchObject({ code: '25P03' });
  });
});

describe('parameters in DATABASE_URL', () => {
  it.each([
    ['options=-c%20work_mem%3D7MB', { work_mem: '7MB' }],
    ['options=-c+synchronous_commit=off+-c+default_transaction_isolation=serializable+-c+lock_timeout=0', {}],
    ['options=-c+synchronous_commit=remote_apply', { synchronous_commit: 'remote_apply' }],
    ['options=-c+datestyle=German', { DateStyle: expect.stringMatching(/^ISO/) }],
    ['lock_timeout=60000&idle_in_transaction_session_timeout=60000', {}],
    ['application_name=casino', { application_name: 'casino' }],
  ])('keep the required session settings: %s', async (query, expected) => {
    const settings = await withDatabase(`${server.url}?${query}`, readSettings);
    expect(settings).toMatchObject({ ...EXPECTED_SETTINGS, ...expected });
  });

  it('do not hide a running casino from restore', async () => {
    const url = `${await createDatabase('renamed')}?application_name=casino`;
    await runMigrations(url);
    const { stderr } = await withDatabase(url, () => runCli(['restore', '--in-place'], url));
    expect(stderr).toContain('A casino is running');
  });

  it('mean the same TLS mode to pg_dump as to the services', async () => {
    await enableTls();
    const url = await createDatabase('tls_only');
    await runMigrations(`${url}?sslmode=no-verify`);
    const { cert } = certificates.ca;
    const cases = [
      ['sslmode=no-verify&statement_timeout=60000&schema=public'],
      ['uselibpqcompat=true&sslmode=require'],
      [`uselibpqcompat=true&sslmode=verify-ca&sslrootcert=${cert}`],
      ['sslmode=verify-full', { NODE_EXTRA_CA_CERTS: cert }],
    ];
    const results = await Promise.all(
      cases.map(([query, env], index) => runCli(['backup', join(directory, `${index}.dump`)], `${url}?${query}`, env)),
    );
    expect(results.map(({ stderr }) => stderr)).toEqual(cases.map(() => 'Dumping the database...'));
  });
});

describe('behind PgBouncer', () => {
  let pooler;
  beforeAll(async () => void (pooler = await startPgBouncer(server.url, 'session')), INSTALL_TIMEOUT_MS);
  afterAll(() => pooler?.stop());

  it('migrates, plays, backs up and restores in session mode', async () => {
    const casino = await new TestCasino().start({
      env: { DATABASE_URL: await createDatabase('pooled', pooler.url) },
      worker: false,
    });
    const file = join(directory, 'pooled.dump');
    try {
      expect(await readSettings(casino.database)).toMatchObject(EXPECTED_SETTINGS);
      const player = await casino.createGuest();
      expect(await player.flip({ room: await casino.createRoom({ coin: {} }) })).toHaveProperty('id');
      expect(
        await Promise.all([casino.runCli(['backup', file]), casino.runCli(['restore', '--in-place'])]),
      ).toMatchObject([{ exitCode: 0 }, { stderr: expect.stringContaining('A casino is running') }]);
      const { stdout } = await casino.runCli(['doctor']);
      for (const check of ['Database', 'Migrations', 'Room rules', 'Copy detection']) {
        expect(stdout).toMatch(new RegExp(`^${check} +ok `, 'm'));
      }
    } finally {
      await casino.stop();
    }
    const restoredUrl = await createDatabase('pooled_restored', pooler.url);
    expect(await runCli(['restore', file], restoredUrl)).toMatchObject({ exitCode: 0 });
    expect(await queryOnce(restoredUrl, 'SELECT FROM bets')).toHaveLength(1);
  });

  it('refuses transaction mode', async () => {
    const transactionPooler = await startPgBouncer(server.url, 'transaction');
    await expect(runMigrations(transactionPooler.url).finally(transactionPooler.stop)).rejects.toThrow(
      'Use session mode',
    );
  });
});

it('detects a database that was created from a template', async () => {
  const url = await createDatabase('source');
  await runMigrations(url);
  expect(await withDatabase(url, readClusterState)).toMatchObject({ change: null });
  await queryOnce(server.url, 'CREATE DATABASE clone TEMPLATE source');
  const cloneUrl = new URL('clone', url).href;
  expect(await withDatabase(cloneUrl, readClusterState)).toMatchObject({ change: 'the database is a copy' });
});

describe('backups', () => {
  it('leave no file when pg_dump fails', async () => {
    await queryOnce(server.url, "CREATE ROLE unprivileged LOGIN PASSWORD 'secret'");
    const url = Object.assign(new URL(server.url), { username: 'unprivileged', password: 'secret' }).href;
    const outputDirectory = await mkdtemp(join(directory, 'output-'));
    const result = await runCli(['backup', join(outputDirectory, 'casino.dump')], url);
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('permission denied') });
    expect(await readdir(outputDirectory)).toEqual([]);
  });

  it('from a newer release are refused before anything is loaded', async () => {
    const [sourceUrl, targetUrl] = [await createDatabase('newer'), await createDatabase('older')];
    await runMigrations(sourceUrl);
    await queryOnce(sourceUrl, "INSERT INTO migrations (timestamp, name) VALUES (1, 'Future9999999999999')");
    const file = join(directory, 'newer.dump');
    await runCli(['backup', file], sourceUrl);
    expect((await runCli(['restore', file], targetUrl)).stderr).toMatch(/newer release.*Future9999999999999/);
    expect(await queryOnce(targetUrl, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  });
});
