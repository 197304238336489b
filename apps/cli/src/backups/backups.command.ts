import type { Command } from 'commander';
import { createJsonOption } from '../options.js';
import type { RestoreOptions } from './restore.js';

export function addBackupsCommands(program: Command): void {
  program
    .command('backup')
    .description('write the whole casino to a new file, whether or not it is running; the file holds secret seeds')
    .argument('<file>', 'the file to create')
    .action(async (file: string) => (await import('./backup.js')).createBackup(file));

  program
    .command('restore')
    .description('load a backup into an empty database, end its open rounds, and retire its seeds, logins and keys')
    .argument('[file]', 'from `croupier backup` or `pg_dump --format=custom`')
    .option('--in-place', 'take no file: the backup is already in the database')
    .option('--reason <text>', 'why, for the record', 'Restored from a backup')
    .addOption(createJsonOption())
    .action(async (file: string | undefined, options: RestoreOptions) =>
      (await import('./restore.js')).restoreBackup(file, options),
    );
}
