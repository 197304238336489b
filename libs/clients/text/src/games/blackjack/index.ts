import { type Handler, sendInput } from '../../context.js';
import { TABLE_SUMMARY } from '../../fragments.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { placeStake } from '../../staking.js';
import { betAtTable, createMoveHandler } from '../../table-actions.js';
import { blackjackTable, RESULT } from './table.js';

const RULES = graphql(`
  fragment BlackjackRules on Room {
    blackjack {
      minStake
      maxStake
      decks
      dealerStandsOn
      houseEdgePercent
    }
  }
`);
const TABLES = graphql(
  `
    query ($room: ID!) {
      blackjackTables(room: $room) {
        ...TableSummary
      }
    }
  `,
  [TABLE_SUMMARY],
);
const OPEN = graphql(
  `
    mutation ($input: OpenTableInput!) {
      openBlackjackTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const JOIN = graphql(
  `
    mutation ($input: JoinTableInput!) {
      joinBlackjackTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const PLACE_BET = graphql(
  `
    mutation ($input: TableBetInput!) {
      betBlackjack(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const PLAY = graphql(
  `
    mutation ($input: BlackjackMoveInput!) {
      playBlackjack(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);

const createHandler = (move: ReturnType<typeof graphql.scalar<'BlackjackMove'>>): Handler =>
  createMoveHandler(blackjackTable, (context, turn) => sendInput(context, PLAY, { ...turn, move }));

export const blackjack: TextGame<ResultOf<typeof RULES>> = {
  id: blackjackTable.gameId,
  example: 'play blackjack CHIPS',
  rulesFragment: RULES,
  formatRules: ({ blackjack: rules }) =>
    rules && {
      ...rules,
      lines: [
        `${rules.decks} decks, and the dealer stands on ${rules.dealerStandsOn}. House edge with best play: ${rules.houseEdgePercent}%.`,
        'You play alone unless you first "join blackjack".',
      ],
    },
  commands: {
    hit: { description: 'blackjack: take a card', execute: createHandler('HIT') },
    stand: { description: 'blackjack: take no more', execute: createHandler('STAND') },
    double: { description: 'blackjack: double the stake for one card', execute: createHandler('DOUBLE') },
    split: { description: 'blackjack: split a pair', execute: createHandler('SPLIT') },
    surrender: { description: 'blackjack: give up half the stake', execute: createHandler('SURRENDER') },
    insure: { description: 'blackjack: take insurance', execute: createHandler('INSURE') },
    decline: { description: 'blackjack: refuse insurance', execute: createHandler('DECLINE') },
  },
  play: (context) =>
    placeStake(context, blackjack, () =>
      betAtTable(context, blackjackTable, OPEN, (input) => sendInput(context, PLACE_BET, input)),
    ),
  cancelBet: createHandler('TAKE_DOWN'),
  table: blackjackTable,
  seating: {
    hasBuyIn: false,
    tablesQuery: TABLES,
    joinTable: (context, table) => sendInput(context, JOIN, { table }),
    openTable: (context) => sendInput(context, OPEN, { room: context.room, isPrivate: false }),
  },
};
