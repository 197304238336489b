import { assertDefined, Refusal } from '#core/common';
import { queryField } from '../api.js';
import type { CommandDefinition } from '../context.js';
import { formatGameList } from '../format.js';
import { findGame, GAMES, getGame } from '../games/index.js';
import { graphql } from '../graphql.js';
import { createInputError, parseChoice } from '../input.js';

const OPEN_BETS = graphql(`
  query {
    bets(openOnly: true) {
      items {
        round {
          game
          room
        }
      }
    }
  }
`);

const PLAY_GAMES = GAMES.filter(({ play }) => play);
const BETS = GAMES.flatMap(({ id, bet }) => (bet ? { id, ...bet } : []));

export const playCommand: CommandDefinition = {
  parameters: 'GAME CHIPS',
  description: `stake on ${formatGameList(PLAY_GAMES, 'disjunction')}: play ${PLAY_GAMES[0]?.id ?? 'GAME'} 10`,
  execute(context) {
    const { id, play, example } = getGame(context.game);
    if (play) return play(context);
    throw createInputError(`For ${id}, type something like "${example.replace('CHIPS', String(context.amount))}".`);
  },
};

export const betCommand: CommandDefinition = {
  parameters: 'CHIPS SELECTION...',
  description: `${formatGameList(BETS, 'disjunction')}: ${BETS.map(({ example }) => example).join(', ')}`,
  execute(context) {
    const text = (context.text ?? '').replace(/^on /, '').replace(/['’]/g, '').replace(/^\d+$/, 'number $&');
    const keyword = parseChoice(
      /[a-z]+/.exec(text)?.[0] ?? text,
      BETS.flatMap(({ keywords }) => keywords),
      'a bet',
    );
    const bet = assertDefined(
      BETS.find(({ keywords }) => keywords.includes(keyword)),
      `game for keyword=${keyword}`,
    );
    return bet.execute({ ...context, text });
  },
};

export const cancelCommand: CommandDefinition = {
  description: 'take back your latest bet, if it can still come down',
  async execute(context) {
    const { items } = await queryField(context.api, OPEN_BETS);
    for (const { round } of items.filter(({ round }) => round.room === context.room)) {
      const message = await findGame(round.game)?.cancelBet?.(context);
      if (message) return message;
    }
    throw new Refusal('NOTHING_TO_CANCEL', 'You have no bet here that can be taken back.');
  },
};
