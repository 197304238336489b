import { Argument, type Command, InvalidArgumentError } from 'commander';
import { createJsonOption, createLimitOption, createReasonOption } from '../options.js';
import type * as Actions from './transfers.js';

const loadActions = (): Promise<typeof Actions> => import('./transfers.js');

function parseAttemptNumber(text: string): number {
  if (/^\d{1,9}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be the number that `transfers list` shows.');
}

export function addTransfersCommands(program: Command): void {
  const transfers = program
    .command('transfers')
    .description("list the cashier's transfers, and resolve those in doubt");

  transfers
    .command('list', { isDefault: true })
    .description('list transfers, each with the cash before its call and now, and its audit log reason')
    .option('--status <status>', 'needs-operator, pending, completed or failed', 'needs-operator')
    .addOption(createLimitOption())
    .addOption(createJsonOption())
    .action(async (options: Actions.TransfersOptions) => (await loadActions()).listTransfers(options));

  transfers
    .command('resolve')
    .argument('<transfer>', 'its id')
    .addArgument(
      new Argument('<verdict>', 'whether UnbelievaBoat changed the cash').choices(['applied', 'not-applied']),
    )
    .description('settle the doubt about a transfer that waits for an operator')
    .requiredOption(
      '--attempt <number>',
      'as `transfers list` showed it before you read the audit log',
      parseAttemptNumber,
    )
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (id: string, verdict: string, options: Actions.ResolveOptions) =>
      (await loadActions()).resolveTransfer(id, verdict === 'applied', options),
    );
}
