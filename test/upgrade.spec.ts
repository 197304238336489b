import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { buildSchema, findBreakingChanges } from 'graphql';
import { verifyReceipt } from '#core/verifier';
import { findPostgresPrograms, queryOnce } from '#operations/local-servers';
import { FakeUnbelievaBoat } from '../bench/fakes/unbelievaboat.js';
import { expectLedgerInvariants } from './support/ledger-invariants.js';
import { createEmptyDatabase, TestCasino } from './support/casino.js';
import { FakeDiscord } from './support/discord.js';
import { expectToVerify, expireDeadline, TestSeat } from './support/tables.js';
import { waitUntil } from './support/wait.js';
import { countRows, shiftTimestamps } from './upgrade/database.js';

const RELEASES_DIRECTORY = 'test/releases';
/** A released table name, and its name today. */
const RENAMED_TABLES = {
  alert_turn: 'alert_lease',
  duties: 'scheduled_tasks',
  live_copy: 'active_instance',
  requests: 'idempotency_keys',
  sealed_seeds: 'pending_seed_reveals',
  stakes_stop: 'betting_suspension',
};

const runCli = (args, env = {}) =>
  execa(process.execPath, ['dist/apps/cli/src/main.js', ...args], {
    env: { TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS, ...env },
    reject: false,
  });
const listFiles = (directory) => readdirSync(directory).map((name) => join(directory, name));

/** Loads a release's dump as if it were the database that the release had stopped on just now. */
async function loadDatabase(dumpPath, recordedAt) {
  const url = await createEmptyDatabase();
  const sql = (text) => queryOnce(url, text);
  const [{ server_version_num }] = await sql('SHOW server_version_num');
  const programs = await findPostgresPrograms({ major: Math.floor(server_version_num / 1e4) });
  await execa(join(programs, 'pg_restore'), ['--single-transaction', '--no-owner', `--dbname=${url}`, dumpPath]);
  await shiftTimestamps(sql, { offsetMs: Date.now() - recordedAt, after: recordedAt });
  return url;
}

it('prints the version that heads the changelog', async () => {
  const { stdout } = await runCli(['--version']);
  expect(/^## (\S+)/m.exec(readFileSync('CHANGELOG.md', 'utf8'))[1]).toBe(stdout);
});

it('has fixtures for every dated release in the changelog', () => {
  const releases = readFileSync('CHANGELOG.md', 'utf8').matchAll(/^## (\S+) \(\d{4}-\d\d-\d\d\)/gm);
  expect([...releases].map(([, version]) => version).sort()).toEqual(readdirSync(RELEASES_DIRECTORY));
});

describe.each(readdirSync(RELEASES_DIRECTORY))('release %s', (version) => {
  const getPath = (name) => join(RELEASES_DIRECTORY, version, name);
  const manifest = JSON.parse(readFileSync(getPath('manifest.json'), 'utf8'));

  it('has no GraphQL field, argument or value that the current schema breaks', () => {
    const loadSchema = (path) => buildSchema(readFileSync(path, 'utf8'));
    expect(findBreakingChanges(loadSchema(getPath('schema.graphql')), loadSchema('schema.graphql'))).toEqual([]);
  });

  it('has receipts of every game that still verify', () => {
    const receipts = readFileSync(getPath('receipts.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
    const revealed = receipts.filter(({ serverSeed }) => serverSeed);
    expect(new Set(revealed.map(({ game }) => game))).toEqual(new Set(receipts.map(({ game }) => game)));
    revealed.forEach(expectToVerify);
    const sealed = receipts.filter(({ serverSeed }) => !serverSeed);
    expect(new Set(sealed.map((receipt) => verifyReceipt(receipt).verdict))).toEqual(new Set(['UNREVEALED']));
  });

  it.each(listFiles(getPath('rules')))('has a rules file that is still valid: %s', async (path) => {
    expect(await runCli(['rules', 'check', path], { CROUPIER_MIN_WINDOW_MS: '' })).toMatchObject({ exitCode: 0 });
  });

  it('has workflows that were running, which `croupier replay` resumes', async () => {
    const paths = listFiles(getPath('histories'));
    const { stdout, exitCode } = await runCli(['replay', ...paths]);
    expect(stdout).toContain(`${paths.length} replayed, 0 did not.`);
    expect(exitCode).toBe(0);
  });

  it('has a backup that restores with every round ended and a clean audit', async () => {
    const env = { DATABASE_URL: await createEmptyDatabase() };
    const restored = await runCli(['restore', getPath('backup.dump'), '--json'], env);
    expect(restored).toMatchObject({ exitCode: 0 });
    const { troubledRounds, heldTransferIds, players } = JSON.parse(restored.stdout);
    expect({ troubledRounds, players }).toEqual({ troubledRounds: [], players: manifest.rowCounts.players });
    expect(heldTransferIds).toContain(manifest.transferIds.pending);
    expect(await queryOnce(env.DATABASE_URL, 'SELECT id FROM rounds WHERE ended_at IS NULL')).toEqual([]);
    await expectLedgerInvariants((text) => queryOnce(env.DATABASE_URL, text));
    expect(await runCli(['audit'], env)).toMatchObject({ exitCode: 0 });
  });

  describe('its database', () => {
    const [casino, discord, boat] = [new TestCasino(), new FakeDiscord(), new FakeUnbelievaBoat()];
    const getSeat = async (name) => {
      const { token, game, tableId } = manifest.seats[name];
      const seat = new TestSeat(casino.createClient(token), game, tableId);
      expect(await seat.refresh()).toMatchObject({ isClosed: false, round: { status: 'OPEN' } });
      return seat;
    };
    let beforeMigration, migratedRowCounts, operator;

    beforeAll(async () => {
      const DATABASE_URL = await loadDatabase(getPath('backup.dump'), new Date(manifest.recordedAt));
      beforeMigration = await runCli(['rooms'], { DATABASE_URL });
      expect(await runCli(['migrate'], { DATABASE_URL })).toMatchObject({ exitCode: 0 });
      // Loading the dump marked it as a backup, which the release's own database would not be.
      await queryOnce(DATABASE_URL, 'UPDATE active_instance SET id = (SELECT id FROM database_instance)');
      migratedRowCounts = await countRows((text) => queryOnce(DATABASE_URL, text));

      await Promise.all([discord.start(), boat.start()]);
      boat.cash.set(manifest.customer.discordId, manifest.customer.cash);
      const cashier = { ...boat.settings, CROUPIER_CASHIER_RATE: '10:1', CROUPIER_FREE_CHIPS: 'true' };
      const env = { DATABASE_URL, ...discord.settings('https://casino.example'), ...cashier };
      await casino.start({ env, worker: false });
      operator = casino.createClient(manifest.operatorToken);
    });
    afterEach(() => expectLedgerInvariants(casino.sql));
    afterAll(() => Promise.all([casino.stop(), discord.stop(), boat.stop()]));

    it('is refused until it is migrated', () => {
      expect(beforeMigration).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('croupier migrate') });
    });

    it('loses no row in the migration', () => {
      const { migrations, ...rowCounts } = manifest.rowCounts;
      const expected = Object.entries(rowCounts).map(([table, count]) => [RENAMED_TABLES[table] ?? table, count]);
      expect(migratedRowCounts).toMatchObject(Object.fromEntries(expected));
      expect(migratedRowCounts.migrations).toBeGreaterThanOrEqual(migrations);
    });

    it('gives every login and key the responses that the release gave', async () => {
      for (const { token, query, data } of manifest.responses) {
        expect(await casino.createClient(token).client.request(query)).toMatchObject(data);
      }
    });

    it('keeps stakes stopped, and answers a repeated request id with its bet', async () => {
      const player = casino.createClient(manifest.player.token);
      expect(await player.flip({ room: 'quick' })).toMatchObject({ code: 'STAKES_STOPPED' });
      const repeated = await player.flip({ room: 'quick', requestId: 'flip-before-upgrade' });
      expect(Date.parse(repeated.placedAt)).toBeLessThan(Date.parse(manifest.recordedAt));
      await operator.request('mutation { resumeStakes(reason: "Upgraded") { __typename } }');
      expect(await player.flip({ room: 'quick' })).toHaveProperty('id');
    });

    it('settles the overdue rounds, and resumes a subscription from a released cursor', async () => {
      const player = casino.createClient(manifest.player.token);
      const subscription = await player.subscribeToPlayerEvents(manifest.player.cursor);
      await casino.startWorker();
      for (const id of manifest.overdueBetIds) {
        await subscription.first(({ kind, bets }) => kind === 'BETS_SETTLED' && bets.some((bet) => bet.id === id));
      }
      expect(subscription.errors).toEqual([]);
    });

    it('pays the pending withdrawal once, and lets an operator resolve the one in doubt', async () => {
      const customer = casino.createClient(manifest.customer.token);
      const { pending, inDoubt } = manifest.transferIds;
      const getStatus = async (id) => (await customer.request(`{ transfer(id: "${id}") { status } }`)).status;
      await waitUntil(async () => (await getStatus(pending)) === 'COMPLETED');
      await operator.request(
        `mutation { resolveTransfer(id: "${inDoubt}", attempt: 1, applied: false, reason: "Not paid") { __typename } }`,
      );
      expect(await getStatus(inDoubt)).toBe('FAILED');
      expect(boat.cash.get(manifest.customer.discordId)).toBe(manifest.customer.cash + 300);
      expect(await customer.getWallet()).toEqual({ available: 70, reserved: 0 });
    });

    it('plays the open round at every table to its end', async () => {
      const blackjack = await getSeat('blackjack');
      await blackjack.standUntilSettled();
      const sharedBlackjack = await getSeat('sharedBlackjack');
      await casino.sql('UPDATE scheduled_tasks SET due_at = now() WHERE subject_id = $1', sharedBlackjack.id);
      await expireDeadline(casino, sharedBlackjack);
      await sharedBlackjack.standUntilSettled();
      const craps = await getSeat('craps');
      while (craps.view.round.status === 'OPEN') await craps.roll();
      const videoPoker = await getSeat('videoPoker');
      await videoPoker.sendMove('drawVideoPoker', 'DrawVideoPokerInput', { hold: [0] });
      const holdem = [await getSeat('holdemFirst'), await getSeat('holdemSecond')].find(({ view }) => view.offer);
      await holdem.play('FOLD');

      for (const seat of [blackjack, sharedBlackjack, craps, videoPoker, holdem]) {
        expect(seat.view).toMatchObject({ round: { status: 'SETTLED' } });
      }
      for (const { player } of [blackjack, craps, videoPoker]) {
        await player.rotate();
        expectToVerify((await player.request('{ bets(first: 1) { items { receipt } } }')).items[0].receipt);
      }
      expect(await casino.runCli(['audit'])).toMatchObject({ exitCode: 0 });
    });

    it('has valid rules in every room, and `doctor` names a room whose rules are not', async () => {
      const checkRules = async () => {
        const { findings } = JSON.parse(
          (await casino.runCli(['doctor', '--json'], { env: { CROUPIER_PUBLIC_URL: casino.api.url } })).stdout,
        );
        return findings.find(({ check }) => check === 'Room rules');
      };
      expect(await checkRules()).toMatchObject({ status: 'ok' });
      await casino.sql(`
        INSERT INTO rooms (id, name, rules_version) VALUES ('broken', 'Broken', 1);
        INSERT INTO room_rules (room_id, version, rules) VALUES ('broken', 1, '{"games": {"keno": {}}}')`);
      expect(await checkRules()).toMatchObject({ status: 'fail', detail: expect.stringMatching(/room broken.*keno/) });
    });

    it('is refused by every process and command once a newer release has migrated it', async () => {
      await casino.sql("INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')");
      const refusal = { exitCode: 1, stderr: expect.stringContaining('newer release') };
      expect(await Promise.all([casino.runCli(['migrate']), casino.runCli(['rooms'])])).toMatchObject([
        refusal,
        refusal,
      ]);
      for (const app of ['api', 'worker']) {
        const logCount = casino.logs.length;
        await expect(casino.startProcess(app, {})).rejects.toThrow();
        expect(casino.logs.slice(logCount).join()).toContain('newer release');
      }
    });
  });
});
