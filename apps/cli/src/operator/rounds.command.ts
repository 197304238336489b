import type { Command } from 'commander';
import {
  type ChangeOptions,
  createJsonOption,
  createLimitOption,
  type ListOptions,
  createReasonOption,
} from '../options.js';
import type * as Actions from './rounds.js';

const loadActions = (): Promise<typeof Actions> => import('./rounds.js');

export function addRoundsCommands(program: Command): void {
  const rounds = program
    .command('rounds')
    .description('list, inspect, retry and void rounds; --stuck finds what is late');

  rounds
    .command('list', { isDefault: true })
    .description('list the latest rounds that have a workflow')
    .option('--stuck', 'list instead what is over 30 s late, waiting transfers included, each with its cause')
    .addOption(createLimitOption())
    .addOption(createJsonOption())
    .action(async (options: Actions.RoundsOptions) => (await loadActions()).listRounds(options));

  rounds
    .command('show')
    .argument('<round>', 'its id, or that of its bet, workflow or table')
    .description('show a round with its bets; works with Temporal down')
    .addOption(createLimitOption().default(5_000))
    .addOption(createJsonOption())
    .action(async (round: string, options: ListOptions) => (await loadActions()).showRound(round, options));

  rounds
    .command('retry')
    .argument('<id>', 'of a round, table or transfer, or of its workflow')
    .description('start a workflow afresh; it carries on from what is stored')
    .option('--reason <text>', 'why, for the record', 'retried from the command line')
    .addOption(createJsonOption())
    .action(async (id: string, options: ChangeOptions) => (await loadActions()).retryRound(id, options));

  rounds
    .command('void <round>')
    .description('end a round that has no outcome yet, and refund its stakes')
    .addOption(createReasonOption('why; players see this'))
    .addOption(createJsonOption())
    .action(async (round: string, options: ChangeOptions) => (await loadActions()).voidRound(round, options));

  rounds
    .command('wake')
    .argument('[room]', 'the room', 'main')
    .description("open a round at a room's idle roulette table")
    .option('--reason <text>', 'why, for the record', 'woken from the command line')
    .addOption(createJsonOption())
    .action(async (room: string, options: ChangeOptions) => (await loadActions()).wakeTable(room, options));
}
