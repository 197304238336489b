#!/usr/bin/env node
import { createRequire } from 'node:module';
import { program } from 'commander';
import { loadEnvironmentFile } from '#platform/config/environment';
import { addBackupsCommands } from './backups/backups.command.js';
import { addCashierCommands } from './operator/cashier.command.js';
import { addChipsCommands } from './operator/chips.command.js';
import { addAuditCommands } from './operator/audit.command.js';
import { addTablesCommands } from './operator/tables.command.js';
import { addKeysCommands } from './operator/keys.command.js';
import { addPlayersCommands } from './operator/players.command.js';
import { addRoomsCommands } from './operator/rooms.command.js';
import { addRoundsCommands } from './operator/rounds.command.js';
import { addTransfersCommands } from './operator/transfers.command.js';
import { createJsonOption } from './options.js';
import type { JsonOption } from './output.js';
import type { PlayOptions } from './play/index.js';

const { version } = createRequire(import.meta.url)('../../../../package.json') as { version: string };

// Commands load their code when they run, so that a quick one does not wait for Nest or Temporal to load.
program
  .name('croupier')
  .description('A provably fair, play-money casino.')
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError();

program
  .command('start')
  .description('run the casino on this machine: PostgreSQL, Temporal, the API and the worker')
  .action(async () => (await import('./start/index.js')).runLauncher());

program
  .command('migrate')
  .description('bring the database at DATABASE_URL up to date (`start` does this itself)')
  .action(async () => (await import('./migrate.js')).runMigrateCommand());

program
  .command('doctor')
  .description("check a deployment, given the casino's own settings; exits 1 if a check fails")
  .addOption(createJsonOption())
  .action(async (options: JsonOption) => (await import('./doctor/index.js')).runDoctor(options));

program
  .command('demo')
  .description('play a slot spin and a roulette round against a running casino, and verify both')
  .option('--url <url>', "the casino's address (default: the one on this machine)")
  .option('--room <room>', 'the room to play in', 'main')
  .action(async (options: { url?: string; room: string }) => (await import('./demo.js')).runDemo(options));

program
  .command('play')
  .description('play every game by typing commands, at any Croupier address')
  .option('--url <url>', "the casino's address (default: the one on this machine)")
  .option('--guest <name>', 'play as a new guest of this name (default: the login in CROUPIER_TOKEN, or else a guest)')
  .option('--room <room>', 'the room to play in', 'main')
  .action(async (options: PlayOptions) => (await import('./play/index.js')).runTextClient(options));

program
  .command('discord')
  .description('set up playing in Discord')
  .command('register')
  .description("add the /casino command to the Discord application in the casino's settings, or bring it up to date")
  .action(async () => (await import('./register-discord.js')).registerDiscord());

program
  .command('verify')
  .description(
    'check receipts offline; exits 0 if they hold, 1 if not, 2 if a seed is still secret, 3 for a usage or input error',
  )
  .argument(
    '[file]',
    'a receipt, a JSON Lines export or a saved GraphQL response, optionally in a code fence (default: standard input)',
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 3))
  .addOption(createJsonOption())
  .action(async (file: string | undefined, options: JsonOption) =>
    (await import('./verify.js')).verifyReceipts(file, options),
  );

program
  .command('simulate')
  .description('play scripted rounds through the real engines: one JSON scenario a line in, one answer a line out')
  .argument('[file]', 'scenarios to read (default: standard input)')
  .action(async (file?: string) => (await import('./simulate.js')).simulateScenarios(file));

program
  .command('replay')
  .description("check that this release's workflow code can resume recorded histories; exits 1 if it cannot")
  .argument('[files...]', 'histories downloaded from the Temporal UI (default: every running workflow on the server)')
  .action(async (files: string[]) => (await import('./replay.js')).replayHistories(files));

program.hook('preAction', async () => {
  await loadEnvironmentFile();
  if (process.env.CROUPIER_LOG_LEVEL) (await import('#platform/config')).configureLogger();
});

addBackupsCommands(program);
addAuditCommands(program);
addKeysCommands(program);
addRoundsCommands(program);
addTablesCommands(program);
addCashierCommands(program);
addTransfersCommands(program);
addPlayersCommands(program);
addRoomsCommands(program);
addChipsCommands(program);

// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`croupier: ${error instanceof Error ? error.message : String(error)}`);
  // A Nest context that fails to initialize cannot be closed, and its connection pool would keep the process alive.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(1)));
}
