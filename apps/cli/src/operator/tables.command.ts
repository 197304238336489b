import type { Command } from 'commander';
import type { TableMode } from '#domain/wagering';
import { type ChangeOptions, createJsonOption, createLimitOption, createReasonOption } from '../options.js';
import type { JsonOption } from '../output.js';
import type * as Actions from './tables.js';

const loadActions = (): Promise<typeof Actions> => import('./tables.js');

const MODES: readonly (readonly [verb: string, mode: TableMode, description: string])[] = [
  ['open', 'OPEN', 'take players and bets again at a paused or draining table, or at a closed roulette table'],
  ['pause', 'PAUSED', 'play the round out and take no new bet; players keep their seats'],
  ['drain', 'DRAINING', 'play the round out, and then close'],
  ['close', 'CLOSED', 'close now: void the round, free the seats and release the stacks'],
];

export function addTablesCommands(program: Command): void {
  const tables = program.command('tables').description('list, open, pause, drain and close tables');

  tables
    .command('list', { isDefault: true })
    .description("list the tables, roulette's included, newest first")
    .option('--room <id>', 'only those of this room')
    .addOption(createLimitOption())
    .addOption(createJsonOption())
    .action(async (options: Actions.TablesOptions) => (await loadActions()).listTables(options));

  for (const [verb, mode, description] of MODES) {
    tables
      .command(verb)
      .argument('<table>', 'its id, from `tables list`')
      .description(description)
      .addOption(createReasonOption(mode === 'CLOSED' ? 'why; the players of a voided round see this' : undefined))
      .addOption(createJsonOption())
      .action(async (table: string, options: ChangeOptions) => (await loadActions()).setMode(table, mode, options));
  }

  const stakes = program.command('stakes').description('stop and resume new stakes in the whole casino');

  stakes
    .command('status', { isDefault: true })
    .description('say whether stakes are stopped, and how many rounds are open')
    .addOption(createJsonOption())
    .action(async (options: JsonOption) => (await loadActions()).showStakes(options));

  stakes
    .command('stop')
    .description('refuse every new bet, buy-in and deal, while open rounds finish')
    .addOption(createReasonOption('why; players see this'))
    .addOption(createJsonOption())
    .action(async (options: ChangeOptions) => (await loadActions()).changeStakes('stop', options));

  stakes
    .command('resume')
    .description('take stakes again')
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (options: ChangeOptions) => (await loadActions()).changeStakes('resume', options));
}
