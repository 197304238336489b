import { beforeAll, describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { runAudit } from '#operations/audit';
import { verifyReceipt } from '#core/verifier';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from './support/casino.js';
import { runConcurrently } from './support/wait.js';

const casino = useCasino();
const NAME = '=1+1;"Zoë",';
let player, flip, shared, open;

beforeAll(async () => {
  player = await casino.createGuest(NAME);
  flip = await player.flip();
  await player.spin({ room: 'express', stake: 3 });
  await player.rotate('@seed');
  await player.flip();
  const room = await casino.createRoom({ roulette: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 1_500 } } });
  await player.roulette({ room });
  await player.cancel({ room });
  shared = await player.waitForSettlement(await player.roulette({ room }));
  open = await player.spin({ room: await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } }) });
});

it('passes while bets go on, and shows observed against expected returns', async () => {
  const other = await casino.createGuest();
  let auditing = true;
  const betting = runConcurrently(4, async () => {
    while (auditing) await other.flip({ stake: 1 });
  });
  const { exitCode, stdout } = await casino.runCli(['audit', '--json']).finally(() => (auditing = false));
  await betting;

  expect(exitCode).toBe(0);
  const expected = JSON.parse(stdout).returns.map(({ game, expectedPercent }) => [game, expectedPercent.toFixed(4)]);
  expect(expected).toEqual([
    ['coin', '100.0000'],
    ['roulette', '97.2973'],
    ['slots', '92.6844'],
  ]);
});

describe('a damaged database', () => {
  const TABLES = ['wallets', 'ledger_entries', 'bets', 'rounds', 'seeds', 'player_statistics'];

  /** Goes round the triggers, as only a superuser can, and puts the player's rows back afterwards. */
  async function whileDamaged(statement, look) {
    const client = await casino.pool.connect();
    const own = (table) => (table === 'rounds' || table === 'seeds' ? 'true' : `player_id = '${player.id}'`);
    const eachTable = (sql) => client.query(TABLES.map(sql).join(';'));
    await casino.worker.stop();
    await client.query('SET session_replication_role = replica');
    await eachTable((table) => `CREATE TEMP TABLE kept_${table} AS SELECT * FROM ${table} WHERE ${own(table)}`);
    try {
      await client.query(statement);
      return await look();
    } finally {
      await eachTable((table) => `DELETE FROM ${table} WHERE ${own(table)}; INSERT INTO ${table} TABLE kept_${table}`);
      client.release(true);
    }
  }
  const ofFlip = () => `round_id = '${flip.round.id}'`;
  const settlement = () => `operation_key = '${flip.id}/settle'`;

  it.each([
    [
      'a wallet gains a chip',
      'equals its ledger',
      () => [`UPDATE wallets SET available = available + 1 WHERE player_id = '${player.id}'`, player.id],
    ],
    [
      'an entry has the wrong balance',
      'one before',
      () => [`UPDATE ledger_entries SET available = 7 WHERE ${settlement()}`, flip.id],
    ],
    [
      'an open stake shrinks',
      'reserved chip',
      () => [`UPDATE bets SET stake = 9 WHERE round_id = '${open.round.id}'`, player.id],
    ],
    ['a settlement vanishes', 'one settlement', () => [`DELETE FROM ledger_entries WHERE ${settlement()}`, flip.id]],
    [
      'a bet is paid twice',
      'one settlement',
      () => [
        `INSERT INTO ledger_entries SELECT player_id, 999, at, 0, 0, available, reserved, operation_key || '-again', kind, counterparty
         FROM ledger_entries WHERE ${settlement()}`,
        flip.id,
      ],
    ],
    ['a bet vanishes', 'all its bets', () => [`DELETE FROM bets WHERE ${ofFlip()}`, flip.round.id]],
    [
      'an entry names another counterparty',
      'add up to zero',
      () => [`UPDATE ledger_entries SET counterparty = 'shop' WHERE ${settlement()}`, 'shop'],
    ],
    [
      'statistics drift',
      'Statistics',
      () => [`UPDATE player_statistics SET staked = staked + 1 WHERE player_id = '${player.id}'`, player.id],
    ],
    [
      'a server seed is swapped',
      'its commitment',
      () => [`UPDATE seeds SET server_seed = repeat('0', 64) WHERE commitment = '${flip.round.commitment}'`, 'seed '],
    ],
    [
      'an outcome changes',
      'from its seeds',
      () => [`UPDATE rounds SET outcome = '{"side": "EDGE"}' WHERE id = '${flip.round.id}'`, flip.round.id],
    ],
    [
      'a payout changes',
      'from its seeds',
      () => [`UPDATE bets SET returned = returned + 1 WHERE ${ofFlip()}`, flip.id],
    ],
    [
      "a player's seed is dropped",
      'from its seeds',
      () => [`UPDATE rounds SET client_seeds = '[]' WHERE id = '${shared.round.id}'`, shared.round.id],
    ],
  ])('fails when %s', async (_damage, claim, make) => {
    const [statement, named] = make();
    const { passed, findings } = await whileDamaged(statement, () => runAudit(casino.database));
    expect(passed).toBe(false);
    expect(findings.find((finding) => finding.claim.includes(claim)).rows).toContainEqual(
      expect.stringContaining(named),
    );
    expect((await runAudit(casino.database)).passed).toBe(true);
  });

  it('makes the command exit 1 and name the row', async () => {
    const result = await whileDamaged(`UPDATE bets SET returned = returned + 1 WHERE ${ofFlip()}`, () =>
      casino.runCli(['audit']),
    );
    expect(result).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(`bet ${flip.id}`) });
  });
});

describe('export', () => {
  const exported = async (...args) => (await casino.runCli(['export', ...args])).stdout;

  it("writes the whole ledger as CSV, in which players' text stays text", async () => {
    const rows = parse(await exported('ledger'), { columns: true, bom: true });
    const [{ count }] = await casino.sql('SELECT count(*)::int FROM ledger_entries');
    expect(rows).toHaveLength(count);
    expect(rows[1]).toMatchObject({
      playerName: `'${NAME}`,
      kind: 'INSTANT_BET',
      availableDelta: String(flip.returned - 10),
      operationKey: `${flip.id}/settle`,
    });
    // A negative amount is a number, and must not be escaped like a formula.
    expect(rows.find(({ kind }) => kind === 'STAKE').availableDelta).toMatch(/^-\d+$/);
  });

  it('writes receipts that verify, and no unrevealed seed', async () => {
    const [lines, csv] = [await exported('receipts', '--format', 'jsonl'), await exported('receipts')];
    const own = lines
      .split('\n')
      .map(JSON.parse)
      .filter(({ playerId }) => playerId === player.id);
    expect(own.map((receipt) => verifyReceipt(receipt).verdict)).toEqual([
      'VERIFIED',
      'VERIFIED',
      'UNREVEALED',
      'VERIFIED',
      'UNREVEALED',
    ]);
    expect(parse(csv, { columns: true, bom: true })[2]).toMatchObject({
      game: 'coin',
      clientSeed: "'@seed",
      serverSeed: '',
    });

    const secrets = await casino.sql('SELECT server_seed FROM seeds WHERE revealed_at IS NULL');
    expect(secrets.length).toBeGreaterThan(0);
    expect(secrets.filter(({ server_seed: secret }) => (lines + csv).includes(secret))).toEqual([]);
  });
});
