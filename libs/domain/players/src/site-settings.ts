import { z } from 'zod';
import { listSetting, originSetting } from '#platform/config';
import { guildSettings } from './guild-membership.js';
import { discordIdSchema } from '#core/discord';

export const DISCORD_PATH = '/auth/discord';

/** The address that a Discord application must list among its redirects. */
export const getDiscordRedirectUrl = (publicUrl: string): string => `${publicUrl}${DISCORD_PATH}/callback`;

const SIGN_IN_SETTINGS = [
  'CROUPIER_DISCORD_CLIENT_ID',
  'CROUPIER_DISCORD_CLIENT_SECRET',
  'CROUPIER_PUBLIC_URL',
] as const;
const SLASH_COMMAND_SETTINGS = [
  'CROUPIER_DISCORD_CLIENT_ID',
  'CROUPIER_DISCORD_BOT_TOKEN',
  'CROUPIER_PUBLIC_URL',
] as const;

const channelSchema = z
  .string()
  .toLowerCase()
  .regex(/^\d{1,20}:[^:]+$/, 'must be pairs of a channel id and a room, such as 1234567890:main')
  .transform((pair) => pair.split(':') as [channel: string, room: string]);

const channelsSchema = z
  .string()
  .transform((text) => text.replace(/\s*:\s*/g, ':'))
  .pipe(listSetting)
  .pipe(z.array(channelSchema))
  .refine((pairs) => new Map(pairs).size === pairs.length, 'must name each channel once')
  .transform((pairs): ReadonlyMap<string, string> => new Map(pairs));

/** The public URL, and the Discord application. */
export const siteSettings = z
  .object({
    CROUPIER_PUBLIC_URL: z
      .string()
      .refine((url) => (URL.parse(url)?.pathname ?? '/') === '/', 'must have no path')
      .pipe(originSetting)
      .optional(),
    CROUPIER_DISCORD_CLIENT_ID: discordIdSchema.optional(),
    CROUPIER_DISCORD_CLIENT_SECRET: z.string().trim().min(1).optional(),
    ...guildSettings.shape,
    CROUPIER_DISCORD_PUBLIC_KEY: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[\da-f]{64}$/, "must be the application's public key: 64 hexadecimal digits")
      .optional(),
    CROUPIER_DISCORD_CHANNELS: channelsSchema.default(new Map()),
    CROUPIER_DISCORD_URL: originSetting.default('https://discord.com'),
  })
  .refine(
    (settings) => !settings.CROUPIER_DISCORD_CLIENT_SECRET || SIGN_IN_SETTINGS.every((name) => settings[name]),
    `Signing in with Discord needs ${SIGN_IN_SETTINGS.join(', ')}`,
  )
  .refine(
    (settings) => !settings.CROUPIER_DISCORD_PUBLIC_KEY || SLASH_COMMAND_SETTINGS.every((name) => settings[name]),
    `The /casino command needs ${SLASH_COMMAND_SETTINGS.join(', ')}`,
  );

export type SiteSettings = z.infer<typeof siteSettings>;
