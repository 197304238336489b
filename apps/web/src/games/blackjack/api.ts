import { REFUSAL } from '../../api/fragments.js';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { type RulesOf, TABLE } from '../../tables/api.js';

export const FIELDS = graphql(
  `
    fragment BlackjackFields on BlackjackTable {
      ...TableFields
      offers {
        move
        minStake
        maxStake
      }
      play {
        phase
        dealer {
          cards
          total
          isSoft
          hasHiddenCard
        }
        hands {
          seat
          cards
          total
          isSoft
          stake
          insuranceStake
          isToAct
          result
        }
      }
    }
  `,
  [TABLE],
);

export const RULES = graphql(`
  query BlackjackRules($room: ID!) {
    room(id: $room) {
      name
      rules: blackjack {
        minStake
        maxStake
        decks
        dealerStandsOn
        maxHands
        houseEdgePercent
        bettingWindowMs
        turnTimeoutMs
      }
    }
  }
`);

export const BET = graphql(
  `
    mutation BetBlackjack($input: TableBetInput!) {
      result: betBlackjack(input: $input) {
        __typename
        ...RefusalFields
        ...BlackjackFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const MOVE = graphql(
  `
    mutation PlayBlackjack($input: BlackjackMoveInput!) {
      result: playBlackjack(input: $input) {
        __typename
        ...RefusalFields
        ...BlackjackFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export type View = ResultOf<typeof FIELDS>;
export type Hand = View['play']['hands'][number];
export type Rules = RulesOf<typeof RULES>;
