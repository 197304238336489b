import { sendInput } from '../../context.js';
import { formatEnumName } from '../../format.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { createInputError } from '../../input.js';
import { placeStake } from '../../staking.js';
import { betAtTable, createMoveHandler } from '../../table-actions.js';
import { RESULT, videoPokerTable } from './table.js';

const RULES = graphql(`
  fragment VideoPokerRules on Room {
    videoPoker {
      minStake
      maxStake
      paytable {
        hand
        multiple
      }
    }
  }
`);
const OPEN = graphql(
  `
    mutation ($input: OpenVideoPokerTableInput!) {
      openVideoPokerTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const PLACE_BET = graphql(
  `
    mutation ($input: TableBetInput!) {
      betVideoPoker(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const DRAW = graphql(
  `
    mutation ($input: DrawVideoPokerInput!) {
      drawVideoPoker(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);

function parseHeldIndexes(text = ''): number[] {
  if (text === 'none') return [];
  const digits = text === 'all' ? '12345' : text.replaceAll(' ', '');
  if (/^[1-5]+$/.test(digits)) return [...new Set(digits)].map((digit) => Number(digit) - 1);
  throw createInputError(
    'Name the cards to keep by their places from 1 to 5, as in "hold 1 3", or type "hold all" or "hold none".',
  );
}

export const videoPoker: TextGame<ResultOf<typeof RULES>> = {
  id: videoPokerTable.gameId,
  alias: /video[ -]?poker/,
  example: 'play video poker CHIPS',
  rulesFragment: RULES,
  formatRules: ({ videoPoker: rules }) =>
    rules && {
      ...rules,
      lines: rules.paytable.map(({ hand, multiple }) => `${formatEnumName(hand)} returns ${multiple}x`),
    },
  commands: {
    hold: {
      parameters: 'CARDS...',
      description: 'video poker: keep cards and draw: hold 1 3, hold all, hold none',
      execute: createMoveHandler(videoPokerTable, (context, turn) =>
        sendInput(context, DRAW, { ...turn, hold: parseHeldIndexes(context.text) }),
      ),
    },
  },
  play: (context) =>
    placeStake(context, videoPoker, () =>
      betAtTable(context, videoPokerTable, OPEN, (input) => sendInput(context, PLACE_BET, input)),
    ),
  table: videoPokerTable,
};
