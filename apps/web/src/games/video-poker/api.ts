import { REFUSAL } from '../../api/fragments.js';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { type RulesOf, TABLE } from '../../tables/api.js';

export const FIELDS = graphql(
  `
    fragment VideoPokerFields on VideoPokerTable {
      ...TableFields
      offer {
        canDraw
        bet {
          maxStake
        }
      }
      play {
        phase
        firstCards
        cards
        held
        hand
        stake
        paytable {
          hand
          multiple
        }
      }
    }
  `,
  [TABLE],
);

export const RULES = graphql(`
  query VideoPokerRules($room: ID!) {
    room(id: $room) {
      name
      rules: videoPoker {
        minStake
        maxStake
        bestPlayReturnPercent
        turnTimeoutMs
        paytable {
          hand
          multiple
        }
      }
    }
  }
`);

export const BET = graphql(
  `
    mutation BetVideoPoker($input: TableBetInput!) {
      result: betVideoPoker(input: $input) {
        __typename
        ...RefusalFields
        ...VideoPokerFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const DRAW = graphql(
  `
    mutation DrawVideoPoker($input: DrawVideoPokerInput!) {
      result: drawVideoPoker(input: $input) {
        __typename
        ...RefusalFields
        ...VideoPokerFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export type View = ResultOf<typeof FIELDS>;
export type Rules = RulesOf<typeof RULES>;
