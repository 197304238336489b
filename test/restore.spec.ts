import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { runAudit } from '#operations/audit';
import { findPostgresPrograms, queryOnce, startPostgres } from '#operations/local-servers';
import { expectLedgerInvariants } from './support/ledger-invariants.js';
import { TRANSFER_FIELDS, useCashier } from './support/cashier.js';
import { createEmptyDatabase, LONG_BETTING_WINDOW, TestCasino } from './support/casino.js';
import { expectToVerify, HOUR_MS, joinTable, openTable, expireDeadline, TestSeat } from './support/tables.js';
import { waitUntil } from './support/wait.js';

const { casino, boat, customer, listPatches } = useCashier({ CROUPIER_FREE_CHIPS: 'true' });
const restored = new TestCasino();
let room, file, ada, cardPlayers, bank, operator, report, waiting, atBackup, since;

const SEEDS_IN_USE = `
  SELECT server_seed FROM seeds WHERE role IS NOT NULL
    OR id IN (SELECT next_seed_id FROM paced_tables UNION SELECT next_seed_id FROM game_tables WHERE closed_at IS NULL)`;
const usePrivateCluster = (name) => ({ env: { DATABASE_URL: '', CROUPIER_DATA_DIR: join(casino.directory, name) } });
const useDatabase = (DATABASE_URL) => ({ env: { DATABASE_URL } });

async function runProgram(program, args) {
  const [{ server_version_num }] = await casino.sql('SHOW server_version_num');
  return execa(join(await findPostgresPrograms({ major: Math.floor(server_version_num / 1e4) }), program), args);
}

async function startEveryGame() {
  room = await casino.createRoom({
    slots: { pace: LONG_BETTING_WINDOW },
    roulette: { pace: LONG_BETTING_WINDOW },
    coin: {},
    blackjack: { bettingWindowMs: HOUR_MS, privateTurnTimeoutMs: HOUR_MS },
    craps: { bettingWindowMs: HOUR_MS },
    video_poker: {},
    holdem: { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS },
  });
  ada = await casino.createGuest();
  const blackjack = await openTable(casino, 'Blackjack', { room, isPrivate: false });
  const craps = await openTable(casino, 'Craps', { room });
  const poker = await openTable(casino, 'VideoPoker', { room });
  const holdem = await openTable(casino, 'Holdem', { room, buyIn: 50 });
  await joinTable(casino, holdem, { buyIn: 50 });
  await Promise.all([blackjack.bet(), craps.rollToAPoint(), poker.bet({ stake: 5 }), expireDeadline(casino, holdem)]);
  cardPlayers = { blackjack, craps, poker, holdem };
  return [await ada.spin({ room }), await ada.roulette({ room })];
}

beforeAll(async () => {
  const bets = await startEveryGame();
  [bank, operator] = await Promise.all([customer(), casino.createOperator()]);
  await casino.worker.stop();
  waiting = await bank.withdraw(30);
  file = join(casino.directory, 'mid play.dump');
  expect(await casino.runCli(['backup', file])).toMatchObject({ exitCode: 0 });
  atBackup = {
    bets,
    cursor: (await ada.request('{ me { cursor } }')).cursor,
    games: await casino.sql('SELECT DISTINCT game FROM rounds WHERE ended_at IS NULL ORDER BY 1'),
    seeds: await casino.sql(SEEDS_IN_USE),
  };

  await casino.startWorker();
  expect(await bank.waitForTransfer(waiting)).toMatchObject({ status: 'COMPLETED' });
  await ada.flip({ room });
  since = { cursor: (await ada.request('{ me { cursor } }')).cursor };

  const DATABASE_URL = await createEmptyDatabase();
  const { stdout, stderr } = await casino.runCli(['restore', file, '--json'], useDatabase(DATABASE_URL));
  expect(stderr).not.toContain('croupier:');
  report = JSON.parse(stdout);
  // Its own task queue has never seen these workflows; ending the old ones frees their ids.
  await casino.worker.stop();
  for (const { workflow_id } of await casino.sql('SELECT workflow_id FROM scheduled_tasks')) {
    await casino.temporal.workflow.getHandle(workflow_id).terminate();
  }
  const settings = Object.entries(casino.env).filter(([name]) => !/TASK_QUEUE|DATA_DIR/.test(name));
  await restored.start({ env: { ...Object.fromEntries(settings), DATABASE_URL } });
});

afterAll(() => restored.env && restored.stop());

it('ends the open round of every game by its timeouts, with a ledger that passes the audit', async () => {
  const games = ['blackjack', 'craps', 'holdem', 'roulette', 'slots', 'video_poker'];
  expect(atBackup.games.map(({ game }) => game)).toEqual(games);
  expect(report).toMatchObject({ openRounds: 6, troubledRounds: [] });
  // The roulette table's workflow, started afresh, goes on to open the next round.
  const unsettled = () => restored.sql("SELECT game, bet_count FROM rounds WHERE status <> 'SETTLED'");
  await waitUntil(async () => (await unsettled()).length > 0);
  expect(await unsettled()).toEqual([{ game: 'roulette', bet_count: 0 }]);
  expect(await restored.sql('SELECT player_id FROM wallets WHERE reserved > 0')).toEqual([{ player_id: bank.id }]);
  await expectLedgerInvariants(restored.sql);
  expect(await runAudit(restored.database)).toMatchObject({ passed: true });
});

it('reveals the seeds of those rounds, and draws from none of the backup again', async () => {
  for (const { id } of atBackup.bets) expectToVerify(await restored.createClient(ada.token).getReceipt(id));
  for (const { game, player } of Object.values(cardPlayers)) {
    const list = game === 'Holdem' ? 'holdemHands' : 'bets';
    const { items } = await restored.createClient(player.token).request(`{ ${list}(first: 1) { items { receipt } } }`);
    expectToVerify(items[0].receipt);
  }
  const inUse = await restored.sql(SEEDS_IN_USE);
  expect(inUse.length).toBeGreaterThan(2 * report.players);
  for (const seed of atBackup.seeds) expect(inUse).not.toContainEqual(seed);
});

it('refuses cursors from before and after the backup, and resumes from a new one', async () => {
  const player = restored.createClient(ada.token);
  const fresh = await player.subscribeToPlayerEvents();
  for (let flips = 0; flips < 4; flips++) await player.flip({ room, stake: 1 });
  await fresh.first(({ kind }) => kind === 'BETS_SETTLED');

  const stale = [
    await player.subscribeToPlayerEvents(atBackup.cursor),
    await player.subscribeToPlayerEvents(since.cursor),
    await player.subscribeToRouletteEvents(room, (await ada.getRouletteTable(room)).cursor),
    await new TestSeat(player, 'Holdem', cardPlayers.holdem.id).listen(cardPlayers.holdem.view.cursor),
  ];
  for (const subscription of stale) {
    expect(await waitUntil(() => subscription.errors[0])).toMatchObject({ code: 'CURSOR_INVALID' });
    expect(subscription.events).toEqual([]);
  }
  expect(await new TestSeat(player, 'Blackjack').open({ room })).toHaveProperty('id');
});

it('holds a transfer that has been paid since, until an operator resolves it', async () => {
  expect(report.heldTransferIds).toEqual([waiting.id]);
  // Its workflow has looked at it once its duty is no longer due.
  await waitUntil(
    async () =>
      (await restored.sql('SELECT FROM scheduled_tasks WHERE subject_id = $1 AND due_at > now()', waiting.id))[0],
  );
  const verdict = await (
    await restored.createOperator()
  ).request(`mutation {
    resolveTransfer(id: "${waiting.id}", attempt: 0, applied: true, reason: "in the log") { ... on Transfer { ${TRANSFER_FIELDS} } } }`);
  expect(verdict).toMatchObject({ status: 'COMPLETED' });
  expect(listPatches(waiting)).toHaveLength(1);
  expect(boat.cash.get(bank.discordId)).toBe(1_300);
  await expectLedgerInvariants(restored.sql);
});

it("revokes every key, and ends every login but a guest's", async () => {
  expect(report.revokedKeys).toEqual([{ kind: 'OPERATOR', name: 'olga' }]);
  const reports = restored.createClient(operator.token).request('{ transferReports { items { id } } }');
  await expect(reports).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await casino.sql('SELECT FROM logins WHERE player_id = $1', bank.id)).toHaveLength(1);
  expect(await restored.sql('SELECT FROM logins WHERE player_id = $1', bank.id)).toEqual([]);
});

it('overwrites nothing, and loads nothing that is not a backup', async () => {
  const empty = await createEmptyDatabase();
  const text = join(casino.directory, 'plain.sql');
  await writeFile(text, 'CREATE TABLE wallets ();\n');
  const [bytes, seeds] = [await readFile(file), await casino.sql(SEEDS_IN_USE)];
  const refused = await Promise.all([
    casino.runCli(['restore', file]),
    casino.runCli(['restore', '--in-place']),
    casino.runCli(['backup', file]),
    casino.runCli(['restore', text], useDatabase(empty)),
  ]);
  expect(refused).toMatchObject(
    ['is not empty', 'A casino is running', 'already exists', 'load it with psql'].map((cause) => ({
      exitCode: 1,
      stderr: expect.stringContaining(cause),
    })),
  );
  expect((await readFile(file)).equals(bytes)).toBe(true);
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect(await casino.sql(SEEDS_IN_USE)).toEqual(seeds);
  expect(await queryOnce(empty, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

it('serves no dump that was loaded by hand until it is restored, and refunds a hand that cannot be played', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  await runProgram('pg_restore', [`--dbname=${DATABASE_URL}`, file]);
  await Promise.all([
    expect(casino.startApi({ DATABASE_URL })).rejects.toThrow(),
    expect(casino.startProcess('worker', { DATABASE_URL })).rejects.toThrow(),
  ]);
  expect(casino.logs.filter((line) => line.includes('croupier restore --in-place'))).toHaveLength(2);

  await queryOnce(
    DATABASE_URL,
    `UPDATE game_tables SET round_state = jsonb_set(round_state::jsonb, '{state}', 'null') WHERE game = 'craps'`,
  );
  const { stdout } = await casino.runCli(['restore', '--in-place'], useDatabase(DATABASE_URL));
  expect(stdout).toContain(`${cardPlayers.craps.view.round.id} was refunded`);
  expect(await queryOnce(DATABASE_URL, 'SELECT FROM rounds WHERE ended_at IS NULL')).toEqual([]);
  await expectLedgerInvariants((text) => queryOnce(DATABASE_URL, text));
});

it('restores into a new private cluster, and backs that up while it is stopped', async () => {
  expect(await casino.runCli(['restore', file], usePrivateCluster('private'))).toMatchObject({ exitCode: 0 });
  const copy = join(casino.directory, 'copy.dump');
  expect(await casino.runCli(['backup', copy], usePrivateCluster('private'))).toMatchObject({ exitCode: 0 });
  expect((await runProgram('pg_restore', ['--table=players', '--file=-', copy])).stdout).toContain(ada.id);

  const server = await startPostgres({ directory: join(casino.directory, 'private', 'postgres') });
  const statuses = await queryOnce(server.url, 'SELECT DISTINCT status FROM rounds').finally(() => server.stop());
  expect(statuses).toEqual([{ status: 'SETTLED' }]);
});

it('stops the services when a dump is loaded beneath them', async () => {
  await restored.sql('REFRESH MATERIALIZED VIEW database_instance');
  await Promise.all([restored.api.ended, restored.worker.ended]);
  expect(restored.logs.filter((line) => line.includes('croupier restore --in-place'))).toHaveLength(2);
});
