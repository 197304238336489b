import { z } from 'zod';

/** The value of CROUPIER_DISCORD_GUILD_ID that admits every Discord user, even with the cashier on. */
export const ANY_GUILD = 'any';
/** Discord's `IS_GUEST` guild member flag. */
const GUEST_FLAG = 1 << 4;

export const discordIdSchema = z
  .string()
  .trim()
  .regex(/^[1-9]\d{0,19}$/, 'must be a Discord id: up to 20 digits');

/** The part of Discord's user object that the casino uses. */
export const discordUserSchema = z.object({
  id: discordIdSchema,
  username: z.string(),
  global_name: z.string().nullish(),
});
export type DiscordUser = z.infer<typeof discordUserSchema>;

/** The part of Discord's guild member object that decides whether it is a full member. */
export const guildMemberSchema = z.object({ pending: z.boolean().nullish(), flags: z.int().nullish() });

/** False for a user who has not passed membership screening, or who is a guest of a voice channel. */
export function isFullMember({ pending, flags }: z.infer<typeof guildMemberSchema>): boolean {
  return !pending && ((flags ?? 0) & GUEST_FLAG) === 0;
}

export interface GuildSettings {
  readonly CROUPIER_DISCORD_GUILD_ID?: string;
  readonly CROUPIER_CASHIER: boolean;
  readonly CROUPIER_CASHIER_GUILD_ID?: string;
}

/** The guild that a Discord user must be a member of. Undefined if every Discord user may play. */
export function getRequiredGuildId(settings: GuildSettings): string | undefined {
  const cashierGuildId = settings.CROUPIER_CASHIER ? settings.CROUPIER_CASHIER_GUILD_ID : undefined;
  const guildId = settings.CROUPIER_DISCORD_GUILD_ID ?? cashierGuildId;
  return guildId === ANY_GUILD ? undefined : guildId;
}
