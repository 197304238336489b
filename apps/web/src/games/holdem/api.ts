import { REFUSAL } from '../../api/fragments.js';
import { graphql, type ResultOf } from '../../api/graphql.js';
import { type RulesOf, TABLE } from '../../tables/api.js';

export const PLAY = graphql(`
  fragment HoldemPlayFields on HoldemPlay {
    phase
    button
    board
    pot
    bigBlind
    players {
      seat
      status
      stack
      bet
      putIn
      won
      hole
      hand
    }
    pots {
      chips
      winners {
        seat
        chips
      }
    }
    events {
      seat
      street
      type
      chips
      to
      isAllIn
      cause
    }
  }
`);

export const FIELDS = graphql(
  `
    fragment HoldemFields on HoldemTable {
      ...TableFields
      offer {
        moves
        toCall
        minRaiseTo
        maxRaiseTo
      }
      play {
        ...HoldemPlayFields
      }
    }
  `,
  [TABLE, PLAY],
);

export const RULES = graphql(`
  query HoldemRules($room: ID!) {
    room(id: $room) {
      name
      rules: holdem {
        smallBlind
        bigBlind
        minBuyIn
        maxBuyIn
        dealWindowMs
        turnTimeoutMs
        sitOutLimitMs
        seedNotice
      }
    }
  }
`);

export const MOVE = graphql(
  `
    mutation PlayHoldem($input: HoldemMoveInput!) {
      result: playHoldem(input: $input) {
        __typename
        ...RefusalFields
        ...HoldemFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const TOP_UP = graphql(
  `
    mutation TopUpHoldem($input: TopUpHoldemInput!) {
      result: topUpHoldem(input: $input) {
        __typename
        ...RefusalFields
        ...HoldemFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const SIT_OUT = graphql(
  `
    mutation SitOutHoldem($input: SitOutHoldemInput!) {
      result: sitOutHoldem(input: $input) {
        __typename
        ...RefusalFields
        ...HoldemFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export const SET_SEED = graphql(
  `
    mutation SetHoldemSeed($input: HoldemSeedInput!) {
      result: setHoldemSeed(input: $input) {
        __typename
        ...RefusalFields
        ...HoldemFields
      }
    }
  `,
  [FIELDS, REFUSAL],
);

export type View = ResultOf<typeof FIELDS>;
export type Rules = RulesOf<typeof RULES>;
export type Play = ResultOf<typeof PLAY>;
