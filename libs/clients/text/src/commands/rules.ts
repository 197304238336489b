import type { Handler } from '../context.js';
import { GAMES, getGame } from '../games/index.js';
import { createMessage } from '../message.js';
import { fetchRoom, fetchRules, formatHeadline } from '../room-rules.js';

export const showRules: Handler = async (context) => {
  if (context.game) return createMessage(...(await fetchRules(context, getGame(context.game))).lines);
  const room = await fetchRoom(context, GAMES);
  const headlines = GAMES.flatMap((game) => {
    const rules = game.formatRules(room);
    return rules ? formatHeadline(game, rules) : [];
  });
  return createMessage(`On offer in ${room.name}:`, ...headlines);
};
