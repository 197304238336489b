import { DiscordAPIError, type REST } from '@discordjs/rest';
import { RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { guildMemberSchema, isFullMember } from '#core/discord';

/** Unknown Guild is a 404 too, but it means that the bot is not in the guild, and says nothing about the user. */
const NON_MEMBER_CODES: readonly unknown[] = [RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownUser];

/** Throws if Discord gives no definite response. */
export async function fetchIsMember(rest: REST, guildId: string, userId: string): Promise<boolean> {
  try {
    return isFullMember(guildMemberSchema.parse(await rest.get(Routes.guildMember(guildId, userId))));
  } catch (error) {
    if (error instanceof DiscordAPIError && NON_MEMBER_CODES.includes(error.code)) return false;
    throw error;
  }
}
