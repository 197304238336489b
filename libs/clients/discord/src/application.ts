import { REST } from '@discordjs/rest';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { getRequiredGuildId, type GuildSettings } from '#core/discord';

export const INTERACTIONS_PATH = '/discord/interactions';

const BOT_PERMISSIONS = String(PermissionFlagsBits.ViewChannel | PermissionFlagsBits.SendMessages);

export const getInteractionsUrl = (publicUrl: string): string => publicUrl + INTERACTIONS_PATH;

export interface DiscordSettings extends GuildSettings {
  readonly CROUPIER_PUBLIC_URL?: string;
  readonly CROUPIER_DISCORD_URL: string;
  readonly CROUPIER_DISCORD_CLIENT_ID?: string;
  readonly CROUPIER_DISCORD_PUBLIC_KEY?: string;
  readonly CROUPIER_DISCORD_BOT_TOKEN?: string;
  readonly CROUPIER_DISCORD_CHANNELS: ReadonlyMap<string, string>;
}

/** The Discord application that offers `/casino`. */
export interface DiscordApplication {
  readonly id: string;
  readonly publicKey: string;
  readonly interactionsUrl: string;
  /** Where an admin adds the application and its bot to a server. */
  readonly inviteUrl: string;
  /** The only guild whose members may play, if there is such a limit. */
  readonly guildId: string | undefined;
  /** The guild that the command is registered in. Undefined if it is global, as when only the cashier names a guild. */
  readonly commandGuildId: string | undefined;
  /** Rooms by channel id. */
  readonly channels: ReadonlyMap<string, string>;
  /** Respects Discord's rate limits, and retries three times after a timeout, a reset or a 5xx. */
  readonly rest: REST;
}

/** The library sends a `DiscordBot (url, version)` User-Agent of its own. */
export function createBotClient(settings: DiscordSettings, botToken: string): REST {
  return new REST({ api: `${settings.CROUPIER_DISCORD_URL}/api`, version: '10' }).setToken(botToken);
}

/** Undefined unless `/casino` is set up. */
export function createDiscordApplication(settings: DiscordSettings): DiscordApplication | undefined {
  const { CROUPIER_DISCORD_CLIENT_ID: id, CROUPIER_DISCORD_PUBLIC_KEY: publicKey } = settings;
  const { CROUPIER_DISCORD_BOT_TOKEN: botToken, CROUPIER_PUBLIC_URL: publicUrl } = settings;
  if (!id || !publicKey || !botToken || !publicUrl) return undefined;
  const guildId = getRequiredGuildId(settings);
  return {
    id,
    publicKey,
    interactionsUrl: getInteractionsUrl(publicUrl),
    inviteUrl: `${settings.CROUPIER_DISCORD_URL}/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${BOT_PERMISSIONS}`,
    guildId,
    commandGuildId: settings.CROUPIER_DISCORD_GUILD_ID && guildId,
    channels: settings.CROUPIER_DISCORD_CHANNELS,
    rest: createBotClient(settings, botToken),
  };
}
