import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { execa } from 'execa';

/** A run gives up by itself on anything that hangs. */
const TEST_TIMEOUT_MS = 600_000;
const directory = await mkdtemp(join(tmpdir(), 'croupier-chaos-spec-'));
afterAll(async () => {
  const remainingFiles = await readdir(directory);
  await rm(directory, { recursive: true });
  expect(remainingFiles).toEqual([]);
});

const runChaos = (args) =>
  execa(process.execPath, ['dist/bench/chaos/main.js', '--seed', '1', '--players', '7', ...args.split(' ')], {
    env: { TMPDIR: directory },
    reject: false,
    all: true,
  });

it.concurrent(
  'finds no discrepancy after each kind of fault',
  async () => {
    const { all, exitCode } = await runChaos('--seconds 15 --faults 11');
    expect(all).toMatch(/\nseed=1 faults=11 bets=[1-9]\d* receipts=[1-9].* discrepancies=0$/);
    expect(all).toMatch(/wipe its data[^]*A killed worker came back[^]*croupier audit passed/);
    expect(exitCode).toBe(0);
  },
  TEST_TIMEOUT_MS,
);

it.concurrent(
  "detects injected bugs through the clients' expected ledgers",
  async () => {
    const { all, exitCode } = await runChaos(
      '--seconds 1 --faults 0 --inject-bug double-payout skipped-refund dropped-event',
    );
    const getAffectedPlayer = (bug) => new RegExp(`${bug} affected player (\\S+)`).exec(all)[1];
    const getSurplus = (player) => {
      const [, found, expected] = new RegExp(
        `DISCREPANCY: the wallet of player ${player}.* found (.*), expected (.*)`,
      ).exec(all);
      return JSON.parse(found).available - JSON.parse(expected).available;
    };
    expect(getSurplus(getAffectedPlayer('double-payout'))).toBeGreaterThan(0);
    expect(getSurplus(getAffectedPlayer('skipped-refund'))).toBeLessThan(0);
    expect(all).toMatch(new RegExp(`DISCREPANCY: a subscriber missed .*${getAffectedPlayer('dropped-event')}`));
    expect(exitCode).toBe(1);
  },
  TEST_TIMEOUT_MS,
);
