import { REFUSAL } from '../../api.js';
import { sendInput } from '../../context.js';
import { formatReturnToPlayer } from '../../format.js';
import { BET } from '../../fragments.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { placeDrawBet } from '../../staking.js';

const RULES = graphql(`
  fragment SlotsRules on Room {
    slots {
      minStake
      maxStake
      odds {
        returnToPlayer {
          percent
        }
      }
      paytable {
        onePair
        twoPairs
        fourFruits
        symbols {
          name
          threeAlike
          fourAlike
        }
      }
    }
  }
`);
const OUTCOME = graphql(`
  fragment SlotsOutcome on SlotsOutcome {
    reels
  }
`);
const SPIN = graphql(
  `
    mutation ($input: SpinSlotsInput!) {
      spinSlots(input: $input) {
        ...Bet
        ... on Bet {
          round {
            outcome {
              ...SlotsOutcome
            }
          }
        }
        ...Refusal
      }
    }
  `,
  [BET, OUTCOME, REFUSAL],
);

export const slots: TextGame<ResultOf<typeof RULES>> = {
  id: 'slots',
  example: 'play slots CHIPS',
  rulesFragment: RULES,
  formatRules({ slots: rules }) {
    if (!rules) return null;
    const { symbols, twoPairs, onePair, fourFruits } = rules.paytable;
    const lines = [
      ...symbols.map(({ name, threeAlike, fourAlike }) => `${name}: three return ${threeAlike}x, four ${fourAlike}x`),
      `Two pairs return ${twoPairs}x, one pair ${onePair}x, four different fruits ${fourFruits}x.`,
      `${formatReturnToPlayer(rules.odds.returnToPlayer)} Returns are rounded down, which costs small stakes more.`,
    ];
    return { ...rules, lines };
  },
  play: (context) => placeDrawBet(context, slots, (input) => sendInput(context, SPIN, input)),
  outcome: {
    fragment: OUTCOME,
    format: ({ reels }: ResultOf<typeof OUTCOME>) => `The reels show ${reels.join(' | ')}.`,
  },
};
