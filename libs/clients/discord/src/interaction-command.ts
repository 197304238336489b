import { InteractionType } from 'discord-api-types/v10';
import { z } from 'zod';
import { discordIdSchema, type DiscordUser, discordUserSchema, guildMemberSchema, isFullMember } from '#core/discord';
import type { TableRevision } from '#clients/text';
import { parseButtonId } from './buttons.js';
import { COMMAND } from './command.js';

/** A line that a user typed after `/casino`, or chose with a button. */
export interface InteractionCommand {
  /** The interaction id. */
  readonly id: string;
  readonly applicationId: string;
  readonly token: string;
  readonly user: DiscordUser;
  readonly guildId: string | undefined;
  /** Whether the user is a full member of `guildId`. */
  readonly isMember: boolean;
  /** The channel's id, then its parent's (for a thread). */
  readonly channelIds: readonly string[];
  readonly line: string;
  readonly seen: TableRevision;
}

export const pingSchema = z.object({ type: z.literal(InteractionType.Ping) });

const originSchema = z.object({
  id: discordIdSchema,
  application_id: discordIdSchema,
  token: z.string().min(1),
  guild_id: discordIdSchema.optional(),
  member: guildMemberSchema.optional(),
  channel_id: discordIdSchema.optional(),
  channel: z.object({ id: discordIdSchema, parent_id: discordIdSchema.nullish() }).optional(),
});

/** Discord sends `member` from a guild, and `user` from anywhere else. */
const userSchema = z.union([
  z.object({ member: z.object({ user: discordUserSchema }) }).transform(({ member }) => member.user),
  z.object({ user: discordUserSchema }).transform(({ user }) => user),
]);

const lineSchema = z.union([
  z
    .object({
      type: z.literal(InteractionType.ApplicationCommand),
      data: z.object({ name: z.literal(COMMAND.name), options: z.array(z.object({ value: z.string() })).optional() }),
    })
    .transform(({ data }) => ({ line: data.options?.[0]?.value ?? '', seen: {} })),
  z
    .object({ type: z.literal(InteractionType.MessageComponent), data: z.object({ custom_id: z.string() }) })
    .transform(({ data }) => parseButtonId(data.custom_id)),
]);

/** Undefined for any other kind of interaction. */
export function parseInteraction(interaction: unknown): InteractionCommand | undefined {
  const origin = originSchema.safeParse(interaction).data;
  const user = userSchema.safeParse(interaction).data;
  const line = lineSchema.safeParse(interaction).data;
  if (!origin || !user || !line) return undefined;
  const { id, token, application_id: applicationId, guild_id: guildId, channel, member } = origin;
  const channelIds = [channel?.id ?? origin.channel_id, channel?.parent_id].filter(
    (channelId) => typeof channelId === 'string',
  );
  const isMember = member !== undefined && isFullMember(member);
  return { id, token, applicationId, guildId, isMember, channelIds, user, ...line };
}
