import { graphql, type ResultOf } from './graphql.js';
import type { OutcomeSelector } from './outcome.js';

export const REFUSAL = graphql(`
  fragment RefusalFields on Refusal {
    code
    message
    retryAt
  }
`);

// A glob, because the registry imports the games' pages, which import this module.
const outcomeSelectors = Object.values(
  import.meta.glob<OutcomeSelector<unknown>>('../games/*/outcome.ts', { eager: true, import: 'outcomeSelector' }),
);
const outcomeSpreads = outcomeSelectors.map(({ fragmentName }) => `...${fragmentName}`).join(' ');

/** Typed with `__typename` only. A game reads its own fields through its selector. */
const OUTCOME = graphql(
  `fragment OutcomeFields on Outcome { __typename ${outcomeSpreads} }` as 'fragment OutcomeFields on Outcome { __typename }',
  outcomeSelectors.map(({ fragment }) => fragment) as [],
);

export const ROUND = graphql(
  `
    fragment RoundFields on Round {
      id
      game
      room
      status
      commitment
      closesAt
      renewsAt
      voidReason
      outcome {
        ...OutcomeFields
      }
    }
  `,
  [OUTCOME],
);

export const BET = graphql(
  `
    fragment BetFields on Bet {
      id
      selection
      stake
      status
      returned
      placedAt
      round {
        ...RoundFields
      }
    }
  `,
  [ROUND],
);

export type Refusal = ResultOf<typeof REFUSAL>;
export type Round = ResultOf<typeof ROUND>;
export type Bet = ResultOf<typeof BET>;

export const PUBLIC_PLAYER = graphql(`
  fragment PublicFields on PublicPlayer {
    id
    name
    wearing {
      kind
      name
      emoji
      colour
    }
  }
`);

export type PublicPlayer = ResultOf<typeof PUBLIC_PLAYER>;
