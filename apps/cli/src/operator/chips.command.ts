import { type Command, InvalidArgumentError } from 'commander';
import { type ChangeOptions, createJsonOption, createReasonOption } from '../options.js';
import type { JsonOption } from '../output.js';
import type * as Actions from './chips.js';

const loadActions = (): Promise<typeof Actions> => import('./chips.js');

// Digits only: 1.000 is one chip to some people and a thousand to others.
function parseSignedChips(text: string): number {
  if (/^[+-]?\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be digits only, such as 1500 or -20.');
}

export function addChipsCommands(program: Command): void {
  const balance = program.command('balance').description("show and adjust a player's chips");

  balance
    .command('show <player>')
    .description("show a player's chips and latest ledger entries, by the player's id")
    .addOption(createJsonOption())
    .action(async (player: string, options: JsonOption) => (await loadActions()).showBalance(player, options));

  balance
    .command('adjust <player>')
    .argument('<chips>', 'how many to add, or with a minus sign to take', parseSignedChips)
    .description("change a player's available chips")
    .addOption(createReasonOption('why; the player sees this'))
    .option('--request-id <id>', 'makes the command safe to run again: the same id adjusts only once')
    .addOption(createJsonOption())
    .action(async (player: string, chips: number, options: Actions.AdjustOptions) =>
      (await loadActions()).adjustChips(player, chips, options),
    );

  const shop = program.command('shop').description("list and change the shop's catalogue");

  shop
    .command('list', { isDefault: true })
    .description('list every item; with --json, in the form that `put` reads')
    .addOption(createJsonOption())
    .action(async (options: JsonOption) => (await loadActions()).listItems(options));

  shop
    .command('put')
    .argument('<file>', 'a list of items, as YAML or JSON; - for standard input')
    .description('add items, or replace those with the same ids')
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (file: string, options: ChangeOptions) => (await loadActions()).importItems(file, options));

  shop
    .command('retire <item>')
    .description('take an item off sale; its owners keep it')
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (item: string, options: ChangeOptions) => (await loadActions()).retireShopItem(item, options));
}
