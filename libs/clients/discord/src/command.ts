import {
  type APIApplicationCommand,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from 'discord-api-types/v10';
import { MAX_LINE_LENGTH } from '#clients/text';
import type { DiscordApplication } from './application.js';

/** One free-text option, so that Discord takes the same lines as the terminal. */
export const COMMAND = {
  type: ApplicationCommandType.ChatInput,
  name: 'casino',
  description: 'Play at the casino. Only you see the answers.',
  // A user-installed command gets only five follow-up messages, which is too few for a table's turns.
  integration_types: [ApplicationIntegrationType.GuildInstall],
  options: [
    {
      type: ApplicationCommandOptionType.String,
      name: 'command',
      description: 'For instance: play slots 10, bet 5 red, balance, help',
      max_length: MAX_LINE_LENGTH,
    },
  ],
} satisfies RESTPostAPIChatInputApplicationCommandsJSONBody;

const getCommandsRoute = ({ id, commandGuildId }: DiscordApplication): `/${string}` =>
  commandGuildId ? Routes.applicationGuildCommands(id, commandGuildId) : Routes.applicationCommands(id);

/** A POST replaces the command of the same name. A PUT would delete the application's other commands. */
export async function registerCommand(application: DiscordApplication): Promise<void> {
  await application.rest.post(getCommandsRoute(application), { body: COMMAND });
}

/** False too for a registration that users can install on their own accounts. */
export async function isCommandRegistered(application: DiscordApplication, signal: AbortSignal): Promise<boolean> {
  const commands = (await application.rest.get(getCommandsRoute(application), { signal })) as APIApplicationCommand[];
  return commands.some(
    ({ name, integration_types: types }) =>
      name === COMMAND.name && !types?.includes(ApplicationIntegrationType.UserInstall),
  );
}
