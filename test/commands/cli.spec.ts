import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { Refusal } from '#core/common';
import { verifyReceipt } from '#core/verifier';
import { findFreePort } from '#operations/local-servers';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from '../support/casino.js';
import { waitForStart, getRoundWorkflow } from '../support/histories.js';
import { waitUntil } from '../support/wait.js';

// `rounds --stuck` and `replay` read every round and workflow of the casino.
const casino = useCasino();

it('demo plays and verifies a spin and a roulette round', async () => {
  const room = await casino.createRoom({ slots: { pace: SHORT_WINDOWS }, roulette: { pace: SHORT_WINDOWS } });
  const { exitCode, stdout } = await casino.runCli(['demo', '--room', room]);
  expect(exitCode).toBe(0);
  expect(stdout.match(/Verified/g)).toHaveLength(2);
});

describe('verify', () => {
  async function createRouletteReceipt() {
    const player = await casino.createGuest();
    const bet = await player.roulette({ room: await casino.createRoom({ roulette: { pace: SHORT_WINDOWS } }) });
    return player.getReceipt((await player.waitForSettlement(bet)).id);
  }

  it('passes a true receipt, however it was saved', async () => {
    const text = `\ufeff${JSON.stringify(await createRouletteReceipt(), null, 2).replaceAll('\n', '\r\n')}\r\n`;
    for (const encoding of ['utf8', 'utf16le']) {
      const file = join(casino.directory, `${encoding}.json`);
      await writeFile(file, text, encoding);
      expect(await casino.runCli(['verify', file])).toMatchObject({
        exitCode: 0,
        stdout: expect.stringContaining('Verified'),
      });
    }
  });

  it('fails a receipt with any of its facts changed', async () => {
    const receipt = await createRouletteReceipt();
    const [bet] = receipt.bets;
    const changes = [
      { serverSeed: '0'.repeat(64) },
      { commitment: '0'.repeat(64) },
      { clientSeed: 'other' },
      { nonce: 1 },
      { status: 'EMPTY' },
      { outcome: { ...receipt.outcome, pocket: (receipt.outcome.pocket + 1) % 37 } },
      { shared: { ...receipt.shared, clientSeeds: [...receipt.shared.clientSeeds, 'extra'] } },
      { shared: { ...receipt.shared, ownSeed: 'left out' } },
      { bets: [{ ...bet, returned: bet.returned + 1 }] },
      { bets: [{ ...bet, status: 'PUSHED' }] },
    ];
    for (const change of changes) {
      expect({ change, verdict: verifyReceipt({ ...receipt, ...change }).verdict }).toEqual({
        change,
        verdict: 'FAILED',
      });
    }
    const input = JSON.stringify({ ...receipt, ...changes[0] });
    expect(await casino.runCli(['verify'], { input })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('WRONG SHA-256'),
    });

    const damaged = fc.property(fc.constantFrom(...Object.keys(receipt)), fc.jsonValue(), (key, value) => {
      try {
        return Boolean(verifyReceipt({ ...receipt, [key]: value }).verdict);
      } catch (error) {
        return error instanceof Refusal;
      }
    });
    await fc.assert(damaged, { seed: 5, numRuns: 500 });
  });

  it('says when the seed is still secret, or the input is no receipt', async () => {
    const player = await casino.createGuest();
    const input = JSON.stringify(await player.getReceipt((await player.flip()).id));
    expect(await casino.runCli(['verify'], { input })).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('Rotate'),
    });
    expect(await casino.runCli(['verify'], { input: '{}' })).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining('receipt.format'),
    });
  });
});

it('simulate keeps its answers in step with malformed input', async () => {
  const spin = JSON.stringify({ game: 'Slots', stake: 4, reels: ['apple', 'Apple', 'peach', 'peach'] });
  const { stdout, exitCode } = await casino.runCli(['simulate'], {
    input: `\ufeff${spin}\r\n\r\n{"game":"keno"}\r\n${spin}`,
  });
  expect(stdout.split('\n').map(JSON.parse)).toEqual([
    { returned: 5 },
    { error: expect.stringContaining('line 3') },
    { returned: 5 },
  ]);
  expect(exitCode).toBe(1);
});

describe('rounds', () => {
  const runCliJson = async (args, options?) =>
    JSON.parse((await casino.runCli(['rounds', ...args, '--json'], options)).stdout);

  it('voids a round with a public reason, and its receipt shows what would have been drawn', async () => {
    const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
    const player = await casino.createGuest();
    const { id, round } = await player.roulette({ room });
    expect((await casino.runCli(['rounds', 'void', round.id, '--reason', ' '])).stderr).toContain(
      'reason: must not be empty',
    );
    expect((await casino.runCli(['rounds', 'void', round.id, '--reason', 'Wrong limits'])).exitCode).toBe(0);
    expect((await casino.runCli(['rounds', 'void', round.id, '--reason', 'Again'])).exitCode).toBe(1);

    expect(await player.getWallet()).toEqual({ available: 1_000, reserved: 0 });
    expect(await player.getRouletteTable(room)).toMatchObject({
      phase: 'IDLE',
      recentRounds: [{ status: 'VOIDED' }],
    });
    const { verdict, receipt } = verifyReceipt(await player.getReceipt(id));
    expect(verdict).toBe('VERIFIED');
    expect(receipt).toMatchObject({
      voidReason: 'Wrong limits',
      outcome: null,
      wouldHaveDrawn: { pocket: expect.any(Number) },
    });
    expect(await casino.sql('SELECT reason FROM operator_actions WHERE subject = $1', round.id)).toEqual([
      { reason: 'Wrong limits' },
    ]);
  });

  it('lists a stuck round with its link, shows it with Temporal down, and retries it', async () => {
    const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
    const player = await casino.createGuest();
    const bet = await player.spin({ room });
    const workflow = getRoundWorkflow(casino, 'slots', room, bet);
    const { runId } = await waitForStart(workflow);
    expect((await runCliJson([])).map(({ id }) => id)).toContain(bet.round.id);
    expect(await runCliJson(['--stuck'])).toEqual([]);

    await casino.sql(`UPDATE scheduled_tasks SET due_at = now() - interval '31 s' WHERE subject_id = $1`, bet.round.id);
    const env = {
      TEMPORAL_ADDRESS: `127.0.0.1:${await findFreePort()}`,
      CROUPIER_TEMPORAL_UI_URL: 'http://127.0.0.1:8233',
    };
    const link = `http://127.0.0.1:8233/namespaces/default/workflows/${encodeURIComponent(workflow.workflowId)}`;
    expect(await runCliJson(['--stuck'], { env })).toMatchObject([
      { id: bet.round.id, link, cause: expect.stringContaining('no step has run') },
    ]);
    expect(await runCliJson(['show', bet.id], { env })).toMatchObject({
      status: 'OPEN',
      serverSeed: null,
      bets: [{ stake: 10 }],
    });

    expect((await casino.runCli(['rounds', 'retry', bet.round.id])).exitCode).toBe(0);
    expect((await workflow.describe()).runId).not.toBe(runId);
    expect(await player.getWallet()).toEqual({ available: 990, reserved: 10 });
  });

  it('wakes an idle table', async () => {
    const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
    await casino.runCli(['rounds', 'wake', room]);
    expect(await casino.visitor.getRouletteTable(room)).toMatchObject({ phase: 'BETTING', playerCount: 0 });
  });
});

describe('npm run replay', () => {
  const runReplay = (...args) =>
    execa(process.execPath, ['dist/apps/cli/src/main.js', 'replay', ...args], { env: casino.env, reject: false });

  it('checks the running workflows, or a downloaded history', async () => {
    const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
    const workflow = getRoundWorkflow(casino, 'slots', room, await (await casino.createGuest()).spin({ room }));
    await waitUntil(async () => (await waitForStart(workflow)).historyLength >= 5);
    expect(await runReplay()).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining(`ok ${workflow.workflowId}`),
    });

    const file = join(casino.directory, 'history.json');
    const history = historyToJSON(await workflow.fetchHistory());
    await writeFile(file, history);
    expect(await runReplay(file)).toMatchObject({ exitCode: 0 });
    await writeFile(file, `\ufeff${history}`, 'utf16le');
    expect(await runReplay(file)).toMatchObject({ exitCode: 0 });
    await writeFile(file, history.replace('"slotSpin"', '"removedWorkflow"'));
    expect(await runReplay(file)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('FAILED') });
  });
});

it('exits with the error if a setting stops its services from initializing', async () => {
  const result = await casino.runCli(['rooms'], { env: { CROUPIER_MIN_WINDOW_MS: 'abc' } });
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('CROUPIER_MIN_WINDOW_MS') });
});
