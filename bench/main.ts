import { cpus, totalmem } from 'node:os';
import { Argument, program } from 'commander';
import { measureBlackjack } from './scenarios/blackjack.js';
import { measureFanout } from './scenarios/fanout.js';
import { measureGrowth } from './scenarios/growth.js';
import { measureHoldem } from './scenarios/holdem.js';
import { measureInstant } from './scenarios/instant.js';
import { measureRoulette } from './scenarios/roulette.js';
import { measureSettle } from './scenarios/settle.js';
import { measureSoak } from './scenarios/soak.js';
import { measureSpins } from './scenarios/spins.js';

const SCENARIOS = {
  instant: measureInstant,
  roulette: measureRoulette,
  settle: measureSettle,
  spins: measureSpins,
  blackjack: measureBlackjack,
  holdem: measureHoldem,
  fanout: measureFanout,
  growth: measureGrowth,
  soak: measureSoak,
};
type Name = keyof typeof SCENARIOS;
const NAMES = Object.keys(SCENARIOS) as Name[];

async function runScenarios(names: Name[], { json }: { json?: boolean }): Promise<void> {
  console.error(
    `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
  );
  const results: Record<string, object> = {};
  for (const name of names.length > 0 ? names : NAMES.filter((each) => each !== 'soak')) {
    console.error(`Measuring ${name}...`);
    const figures = await SCENARIOS[name]();
    results[name] = figures;
    const lines = Object.entries(figures).map(([key, value]) => `  ${key.padEnd(26)} ${JSON.stringify(value)}`);
    console.log([name, ...lines].join('\n'));
  }
  if (json) console.log(JSON.stringify(results));
}

await program
  .name('npm run bench --')
  .description('Measures the built product against the usual design, on servers of its own.')
  .addArgument(new Argument('[names...]', 'what to measure (default: all but soak)').choices(NAMES))
  .option('--json', 'end with one line of JSON')
  .action(runScenarios)
  .parseAsync();
// Idle connections of the load generator would keep the process alive.
process.stdout.write('', () => process.exit());
