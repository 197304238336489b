import { REFUSAL } from '../../api.js';
import { sendInput } from '../../context.js';
import { formatEnumName, formatReturnToPlayer } from '../../format.js';
import { BET } from '../../fragments.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { parseChoice } from '../../input.js';
import { placeDrawBet } from '../../staking.js';

const RULES = graphql(`
  fragment CoinRules on Room {
    coin {
      minStake
      maxStake
      returnToPlayer {
        percent
      }
    }
  }
`);
const OUTCOME = graphql(`
  fragment CoinOutcome on CoinOutcome {
    side
  }
`);
const FLIP = graphql(
  `
    mutation ($input: FlipCoinInput!) {
      flipCoin(input: $input) {
        ...Bet
        ... on Bet {
          round {
            outcome {
              ...CoinOutcome
            }
          }
        }
        ...Refusal
      }
    }
  `,
  [BET, OUTCOME, REFUSAL],
);

export const coin: TextGame<ResultOf<typeof RULES>> = {
  id: 'coin',
  example: 'flip heads CHIPS',
  rulesFragment: RULES,
  formatRules: ({ coin: rules }) => rules && { ...rules, lines: [formatReturnToPlayer(rules.returnToPlayer)] },
  commands: {
    flip: {
      parameters: 'SIDE CHIPS',
      description: 'call a coin: flip heads 5',
      parseText: (word) => parseChoice(word, ['heads', 'tails'], 'a side of the coin'),
      execute: (context) =>
        placeDrawBet(context, coin, (input) =>
          sendInput(context, FLIP, { ...input, side: context.text === 'heads' ? 'HEADS' : 'TAILS' }),
        ),
    },
  },
  outcome: {
    fragment: OUTCOME,
    format: ({ side }: ResultOf<typeof OUTCOME>) => `The coin shows ${formatEnumName(side)}.`,
  },
};
