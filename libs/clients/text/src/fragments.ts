import { graphql, type ResultOf } from './graphql.js';

export const WALLET = graphql(`
  fragment Wallet on Wallet {
    available
    reserved
  }
`);
export type Wallet = ResultOf<typeof WALLET>;

export const ROUND = graphql(`
  fragment Round on Round {
    id
    game
    closesAt
    voidReason
  }
`);
/** Each game selects the fields of its own `outcome`. */
export type Round = ResultOf<typeof ROUND> & { readonly outcome?: object | null };

export const BET = graphql(
  `
    fragment Bet on Bet {
      id
      selection
      stake
      status
      returned
      requestId
      placedAt
      round {
        ...Round
      }
    }
  `,
  [ROUND],
);
export type Bet = ResultOf<typeof BET>;
export type Position = Pick<Bet, 'id' | 'selection' | 'stake' | 'status' | 'returned'>;

export const TRANSFER = graphql(`
  fragment Transfer on Transfer {
    id
    direction
    chips
    status
    note
  }
`);
export type Transfer = ResultOf<typeof TRANSFER>;

export const TABLE = graphql(
  `
    fragment Table on GameTable {
      id
      cursor
      revision
      isPrivate
      serverTime
      deadline
      mySeat
      seatToAct
      nextCommitment
      round {
        id
        voidReason
      }
      seats {
        number
        status
        stack
        player {
          name
        }
      }
      myBets {
        id
        selection
        stake
        status
        returned
      }
      wallet {
        ...Wallet
      }
    }
  `,
  [WALLET],
);
export type TableView = ResultOf<typeof TABLE>;

export const TABLE_SUMMARY = graphql(`
  fragment TableSummary on TableSummary {
    id
    game
    room
    seatCount
    seats {
      status
      player {
        id
      }
    }
  }
`);
export type TableSummary = ResultOf<typeof TABLE_SUMMARY>;
