import { quoteText, Refusal } from '#core/common';
import { queryField } from './api.js';
import type { Context } from './context.js';
import { formatEnumName } from './format.js';
import type { RulesText, TextGame } from './game.js';
import { graphql, mergeFragments } from './graphql.js';

/** The room's name, and the fields of each of `games`' `rulesFragment`. */
export async function fetchRoom({ api, room }: Context, games: readonly TextGame[]): Promise<{ name: string }> {
  const rules = mergeFragments(
    'Rules',
    'Room',
    games.map(({ rulesFragment }) => rulesFragment),
  );
  const result = await queryField(
    api,
    graphql(
      `
        query ($room: ID!) {
          room(id: $room) {
            name
            ...Rules
          }
        }
      `,
      [rules],
    ),
    { room },
  );
  if (result) return result;
  throw new Refusal('UNKNOWN_ROOM', `There is no room ${quoteText(room)}.`);
}

export const formatHeadline = ({ id, example }: TextGame, { minStake, maxStake }: RulesText): string =>
  `${formatEnumName(id)}, ${minStake} to ${maxStake} chips: ${example}`;

export async function fetchRules(context: Context, game: TextGame): Promise<RulesText> {
  const rules = game.formatRules(await fetchRoom(context, [game]));
  if (rules) return { ...rules, lines: [formatHeadline(game, rules), ...rules.lines] };
  throw new Refusal('GAME_UNAVAILABLE', `This room has no ${formatEnumName(game.id)}. Type "rules" for its games.`);
}
