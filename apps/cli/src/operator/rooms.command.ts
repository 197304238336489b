import { Argument, type Command } from 'commander';
import { type ChangeOptions, createJsonOption, parsePositiveInteger, createReasonOption } from '../options.js';
import type { JsonOption } from '../output.js';
import type * as Actions from './rooms.js';

const loadActions = (): Promise<typeof Actions> => import('./rooms.js');

const FILE = 'the rules, as YAML or JSON; - for standard input';

export function addRoomsCommands(program: Command): void {
  const rules = program.command('rules').description("show, check and publish a room's rules");

  rules
    .command('show')
    .argument('[room]', 'the room', 'main')
    .description('print the current rules as YAML, ready to edit and publish')
    .addOption(createJsonOption())
    .action(async (room: string, options: JsonOption) => (await loadActions()).showRules(room, options));

  rules
    .command('check')
    .argument('<file>', FILE)
    .description("name every fault in a rules file, or print each game's return to player; needs no casino")
    .addOption(createJsonOption())
    .action(async (file: string, options: JsonOption) => (await import('./check-rules.js')).checkRules(file, options));

  rules
    .command('publish')
    .argument('<file>', FILE)
    .description("replace a room's rules; what the file leaves out takes its default")
    .requiredOption('--room <id>', 'the room')
    .option('--name <text>', 'rename the room, or create it if it does not exist')
    .option('--replaces <version>', 'refuse unless this is still the current version', parsePositiveInteger)
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (file: string, options: Actions.PublishOptions) => (await loadActions()).publishRules(file, options));

  const rooms = program.command('rooms').description('list rooms, switch their games and name their admins');

  rooms
    .command('list', { isDefault: true })
    .description('list every room, with its games and admins')
    .addOption(createJsonOption())
    .action(async (options: JsonOption) => (await loadActions()).listRooms(options));

  rooms
    .command('switch <room> <game>')
    .addArgument(new Argument('<position>').choices(['on', 'off']))
    .description('switch a game on or off; it keeps its settings')
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (room: string, game: string, position: string, options: ChangeOptions) =>
      (await loadActions()).switchGame(room, game, position === 'on', options),
    );

  rooms
    .command('admin <room> <player>')
    .description('make a player an admin of a room, by their id')
    .option('--remove', 'take that away instead')
    .addOption(createReasonOption())
    .addOption(createJsonOption())
    .action(async (room: string, player: string, options: Actions.AdminOptions) =>
      (await loadActions()).setAdmin(room, player, options),
    );
}
