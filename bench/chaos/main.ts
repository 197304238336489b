import { randomInt } from 'node:crypto';
import { openSync, writeSync } from 'node:fs';
import { inspect } from 'node:util';
import { InvalidArgumentError, Option, program } from 'commander';
import { Cluster } from './casino/cluster.js';
import { type InjectedBug, INJECTED_BUGS } from './casino/injected-bugs.js';
import { TABLE_ACTIVITIES } from './clients/table-session.js';
import { Report } from './report.js';
import { runChaos } from './run.js';

const SECONDS_PER_FAULT = 2.4;

const createIntegerParser =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };

const options = program
  .name('npm run chaos --')
  .description(
    "Plays every game on a casino of its own under injected faults, and checks it against the clients' expected ledgers.",
  )
  .option(
    '--seed <n>',
    'fixes the schedule of faults (default: a new one)',
    createIntegerParser(0, Number.MAX_SAFE_INTEGER),
  )
  .option('--seconds <n>', 'how long the faults go on', createIntegerParser(1, 3_600), 120)
  .option('--players <n>', 'how many play', createIntegerParser(TABLE_ACTIVITIES.length, 1_000), 200)
  .option('--faults <n>', `how many faults (default: one every ${SECONDS_PER_FAULT} s)`, createIntegerParser(0, 10_000))
  .addOption(
    new Option('--inject-bug <bugs...>', 'inject bugs, to see the run fail').choices(Object.keys(INJECTED_BUGS)),
  )
  .option('--log <file>', 'keep what the APIs and workers log')
  .parse()
  .opts<{
    seed?: number;
    seconds: number;
    players: number;
    faults?: number;
    injectBug?: InjectedBug[];
    log?: string;
  }>();
const { seed = randomInt(1e6), seconds, players, faults = Math.ceil(seconds / SECONDS_PER_FAULT) } = options;

const log = options.log === undefined ? undefined : openSync(options.log, 'w');
const report = new Report();
const cluster = new Cluster(report, (apiClient) => log !== undefined && writeSync(log, `${apiClient}\n`));

// The listeners stay, so that neither a second Ctrl-C nor a second error interrupts the clean-up.
const interruption = await new Promise<string | undefined>((resolve) => {
  const fail = (error: unknown): void => {
    report.addDiscrepancy(`the run could not go on: ${inspect(error)}`);
    resolve(undefined);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(signal));
  process.on('uncaughtException', fail);
  report.log(`Seed ${seed}`);
  const injectedBugs = [...new Set(options.injectBug)];
  runChaos(cluster, { seed, seconds, players, faults, injectedBugs }, report).then(() => resolve(undefined), fail);
});

const summary = interruption ? `Stopped by ${interruption}, before the checks had ended` : report.formatSummary(seed);
const hasFailed = interruption !== undefined || report.discrepancyCount > 0;
report.close();
await cluster.close().catch(console.error);
// The players would keep the process alive.
process.stdout.write(`${summary}\n`, () => process.exit(Number(hasFailed)));
