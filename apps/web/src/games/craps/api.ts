import { REFUSAL } from '../../api/fragments.js';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { type RulesOf, TABLE } from '../../tables/api.js';

export const FIELDS = graphql(
  `
    fragment CrapsFields on CrapsTable {
      ...TableFields
      offers {
        selection
        minStake
        maxStake
      }
      play {
        point
        canRoll
        rollCount
        rolls {
          dice
          total
          event
        }
        bets {
          position
          selection
          kind
          number
          stake
          isWorking
          canTakeDown
        }
      }
    }
  `,
  [TABLE],
);

export const RULES = graphql(`
  query CrapsRules($room: ID!) {
    room(id: $room) {
      name
      rules: craps {
        minStake
        maxStake
        bettingWindowMs
        bets {
          selection
          kind
          number
          houseEdge {
            percent
          }
          payouts {
            profit
            per
            totals
          }
        }
      }
    }
  }
`);

export const BET = graphql(
  `
    mutation BetCraps($input: CrapsBetInput!) {
      result: betCraps(input: $input) {
        __typename
        ...RefusalFields
        ...CrapsFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const TAKE_DOWN = graphql(
  `
    mutation TakeDownCrapsBet($input: TakeDownCrapsBetInput!) {
      result: takeDownCrapsBet(input: $input) {
        __typename
        ...RefusalFields
        ...CrapsFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const ROLL = graphql(
  `
    mutation RollCraps($input: TurnInput!) {
      result: rollCraps(input: $input) {
        __typename
        ...RefusalFields
        ...CrapsFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export type View = ResultOf<typeof FIELDS>;
export type Rules = RulesOf<typeof RULES>;
export type StandingBet = View['play']['bets'][number];
