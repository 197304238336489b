import type { Command } from 'commander';
import { type ChangeOptions, createJsonOption } from '../options.js';
import type { JsonOption } from '../output.js';
import type * as Actions from './keys.js';

const loadActions = (): Promise<typeof Actions> => import('./keys.js');

export function addKeysCommands(program: Command): void {
  const keys = program.command('keys').description('create, list and revoke operator and integration keys');

  keys
    .command('create')
    .description('make a key and print its secret, which is shown only once')
    .argument('<kind>', 'operator or integration')
    .argument('<name>', 'who holds it; integration keys of one name share their players')
    .option('--reason <text>', 'why, for the record', 'created from the command line')
    .addOption(createJsonOption())
    .action(async (kind: string, name: string, options: ChangeOptions) =>
      (await loadActions()).issueKey(kind, name, options),
    );

  keys
    .command('list', { isDefault: true })
    .description('list every key')
    .addOption(createJsonOption())
    .action(async (options: JsonOption) => (await loadActions()).showKeys(options));

  keys
    .command('revoke <id>')
    .description('end a key, and the logins that were obtained with it')
    .option('--reason <text>', 'why, for the record', 'revoked from the command line')
    .addOption(createJsonOption())
    .action(async (id: string, options: ChangeOptions) => (await loadActions()).revokeKeyById(id, options));
}
