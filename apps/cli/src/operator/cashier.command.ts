import type { Command } from 'commander';
import { createJsonOption, createReasonOption } from '../options.js';
import type { JsonOption } from '../output.js';
import type * as Actions from './cashier.js';

const loadActions = (): Promise<typeof Actions> => import('./cashier.js');

export function addCashierCommands(program: Command): void {
  const cashier = program.command('cashier').description("show and confirm the cashier's terms");

  cashier
    .command('status', { isDefault: true })
    .description('show the terms, and what they make the existing chips worth')
    .addOption(createJsonOption())
    .action(async (options: JsonOption) => (await loadActions()).showCashierTerms(options));

  cashier
    .command('confirm')
    .description('open the cashier on terms that make the existing chips worth more')
    .requiredOption('--max-cash <total>', 'the largest total that you accept; `cashier status` shows the current one')
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (options: Actions.ConfirmOptions) => (await loadActions()).confirmCashierTerms(options));
}
