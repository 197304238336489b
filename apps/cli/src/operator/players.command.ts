import type { Command } from 'commander';
import {
  type ChangeOptions,
  createJsonOption,
  createLimitOption,
  type ListOptions,
  createReasonOption,
} from '../options.js';
import type * as Actions from './players.js';

const loadActions = (): Promise<typeof Actions> => import('./players.js');

export function addPlayersCommands(program: Command): void {
  const players = program.command('players').description('find, suspend and reinstate players');

  players
    .command('find')
    .argument('<text...>', "part of a name, or a whole id: the casino's, Discord's or an integration's")
    .description('search the players, newest first')
    .addOption(createLimitOption())
    .addOption(createJsonOption())
    .action(async (words: string[], options: ListOptions) =>
      (await loadActions()).findPlayers(words.join(' '), options),
    );

  for (const [verb, description] of Object.entries({
    suspend: 'lock a player out and free their seats; their open rounds are played out',
    reinstate: 'lift a suspension',
  })) {
    players
      .command(verb)
      .argument('<player>', 'the id, from `players find`')
      .description(description)
      .addOption(createReasonOption())
      .addOption(createJsonOption())
      .action(async (id: string, options: ChangeOptions) =>
        (await loadActions()).setPlayerSuspended(id, verb === 'suspend', options),
      );
  }

  program
    .command('actions')
    .description('list what operators have changed, when and why, newest first')
    .option('--subject <text>', "only those whose subject contains this, such as a player's or a round's id")
    .addOption(createLimitOption())
    .addOption(createJsonOption())
    .action(async (options: Actions.ActionsOptions) => (await loadActions()).listActions(options));
}
