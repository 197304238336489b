import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { findPostgresPrograms, queryOnce, startPostgres } from '#operations/local-servers';
import { useCashier } from './support/cashier.js';
import { LONG_BETTING_WINDOW } from './support/casino.js';
import { runConcurrently, waitUntil } from './support/wait.js';

// The tests run in order, each on the cluster that the previous one left. The casino's role is not a superuser.
const env = { DATABASE_URL: '', CROUPIER_FREE_CHIPS: 'true' };
let directory, server, room, player;

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), 'croupier-copies-'));
  await startCluster('original');
  await queryOnce(server.url, "CREATE ROLE casino LOGIN PASSWORD 'secret'");
  await queryOnce(server.url, 'CREATE DATABASE casino OWNER casino');
  env.DATABASE_URL = `postgres://casino:secret@127.0.0.1:${server.port}/casino`;
});
const { casino, customer, listPatches } = useCashier(env);
beforeAll(async () => {
  room = await casino.createRoom({ coin: {}, slots: { pace: LONG_BETTING_WINDOW } });
  player = await casino.createGuest();
});
afterAll(async () => {
  await server?.stop();
  await rm(directory, { recursive: true, force: true });
});

async function startCluster(name, settings = {}) {
  server = await startPostgres({ directory: join(directory, name), port: server?.port, settings });
}

async function copyStoppedCluster(source, target) {
  await server.stop();
  await execa('cp', ['-a', join(directory, source), join(directory, target)]);
  await startCluster(source);
}

const queryAsSuperuser = (text) => queryOnce(new URL('casino', server.url).href, text);
const listSeedsInUse = () => casino.sql('SELECT server_seed FROM seeds WHERE role IS NOT NULL ORDER BY 1');
const listRecoveryReasons = async () =>
  (await casino.sql("SELECT reason FROM operator_actions WHERE action = 'restore' ORDER BY id")).map(
    ({ reason }) => reason,
  );
const countBets = async () => (await casino.sql('SELECT FROM bets')).length;
const fetchReadiness = () => fetch(`${casino.api.url}/readyz`);

async function expectNewSeeds(oldSeeds, reason) {
  const seeds = await listSeedsInUse();
  expect(seeds).toHaveLength(oldSeeds.length);
  for (const seed of oldSeeds) expect(seeds).not.toContainEqual(seed);
  expect((await listRecoveryReasons()).at(-1)).toContain(reason);
  expect(await player.flip({ room })).toHaveProperty('id');
}

async function expectApiToExitWithoutStakes() {
  const betCount = await countBets();
  await expect(player.flip({ room })).rejects.toThrow();
  await casino.api.ended;
  expect(await countBets()).toBe(betCount);
}

it('retires seeds and holds transfers after point-in-time recovery, once, for processes that start together', async () => {
  const bank = await customer();
  await casino.worker.stop();
  const [transfer, spin, seeds] = [await bank.withdraw(30), await player.spin({ room }), await listSeedsInUse()];
  const backup = join(directory, 'recovered');
  await mkdir(backup);
  await copyFile(join(directory, 'original', 'password'), join(backup, 'password'));
  const options = [`--dbname=${server.url}`, `--pgdata=${backup}/cluster`, '--checkpoint=fast', '--no-sync'];
  await execa(join(await findPostgresPrograms(), 'pg_basebackup'), options);
  await writeFile(join(backup, 'cluster', 'recovery.signal'), '');
  await player.flip({ room });
  await server.stop();
  // At its target, recovery pauses and accepts read-only connections, which then survive the promotion.
  const starting = startCluster('recovered', { restore_command: 'false', recovery_target: 'immediate' });
  await waitUntil(async () => {
    const rows = await queryAsSuperuser("SELECT WHERE pg_get_wal_replay_pause_state() = 'paused'").catch(() => []);
    return rows.length > 0;
  });
  await expect(player.flip({ room })).rejects.toThrow();
  await waitUntil(() => casino.logs.some((line) => line.includes('still in recovery')));
  await queryAsSuperuser('SELECT pg_wal_replay_resume()');
  await starting;

  await expectApiToExitWithoutStakes();
  const [secondApi] = await Promise.all([casino.startApi(), casino.restartApi(), casino.startWorker()]);
  expect(await listRecoveryReasons()).toHaveLength(1);
  await expectNewSeeds(seeds, 'timeline changed');
  expect(await casino.sql('SELECT status FROM rounds WHERE id = $1', spin.id.split('.')[0])).toEqual([
    { status: 'SETTLED' },
  ]);
  expect(await bank.read(transfer)).toMatchObject({ status: 'NEEDS_OPERATOR' });
  expect(listPatches(transfer)).toEqual([]);
  await Promise.all([secondApi.kill(), casino.worker.kill()]);
});

it('detects an earlier copy beneath a running process by its WAL position', async () => {
  await copyStoppedCluster('recovered', 'snapshot');
  const seeds = await listSeedsInUse();
  // The API reads the new position when it reconnects.
  await queryAsSuperuser('SELECT pg_switch_wal()');
  await queryAsSuperuser(
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'croupier'",
  );
  await waitUntil(() => player.flip({ room }).catch(() => false));
  await server.stop();
  await startCluster('snapshot');

  await expectApiToExitWithoutStakes();
  await casino.restartApi();
  await expectNewSeeds(seeds, 'WAL position decreased');
});

it('changes nothing after a grant, a restart or crash recovery', async () => {
  const [seeds, reasons] = [await listSeedsInUse(), await listRecoveryReasons()];
  await queryAsSuperuser('GRANT EXECUTE ON FUNCTION pg_stat_file(text) TO casino');
  await casino.restartApi();
  for (const signal of ['SIGINT', 'SIGQUIT']) {
    process.kill(server.pid, signal);
    await server.ended;
    await startCluster('snapshot');
    expect(await player.flip({ room })).toHaveProperty('id');
  }
  expect([await listSeedsInUse(), await listRecoveryReasons()]).toEqual([seeds, reasons]);
});

it('detects a copy of the data directory that was swapped in while everything was stopped', async () => {
  const seeds = await listSeedsInUse();
  await casino.api.kill();
  await server.stop();
  await execa('cp', ['-a', 'snapshot', 'copy'], { cwd: directory });
  await rm(join(directory, 'snapshot'), { recursive: true });
  await execa('mv', ['copy', 'snapshot'], { cwd: directory });
  await startCluster('snapshot');
  await casino.restartApi();
  await expectNewSeeds(seeds, 'data directory is a copy');
});

it('is not ready while the database is read-only, and shares one probe among callers', async () => {
  await casino.sql(`
    CREATE SEQUENCE probe_count;
    CREATE FUNCTION count_probe() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM nextval('probe_count'); RETURN NULL; END $$;
    CREATE TRIGGER count_probe AFTER UPDATE ON write_probe EXECUTE FUNCTION count_probe()`);
  const startedAt = performance.now();
  expect(await runConcurrently(50, async () => (await fetchReadiness()).status)).toEqual(Array(50).fill(200));
  const [{ count }] = await casino.sql('SELECT last_value::int AS count FROM probe_count');
  expect(count).toBeLessThanOrEqual(1 + (performance.now() - startedAt) / 1_000);

  for (const [isReadOnly, status, text] of [
    [true, 503, 'read-only'],
    [false, 200, '"ok"'],
  ]) {
    await queryAsSuperuser(`ALTER SYSTEM SET default_transaction_read_only = ${isReadOnly}`);
    await queryAsSuperuser('SELECT pg_reload_conf()');
    const response = await waitUntil(() => fetchReadiness().then((found) => found.status === status && found));
    expect(await response.text()).toContain(text);
  }
});

it('exits when a newer release migrates the database beneath it', async () => {
  await casino.sql("INSERT INTO migrations (timestamp, name) VALUES (1, 'Future9999999999999')");
  await casino.api.ended;
  expect(casino.logs.at(-1)).toContain('newer release');
});
