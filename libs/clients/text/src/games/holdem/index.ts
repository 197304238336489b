import { Refusal } from '#core/common';
import { REFUSAL } from '../../api.js';
import { type Handler, sendInput } from '../../context.js';
import { TABLE_SUMMARY } from '../../fragments.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { createMoveHandler } from '../../table-actions.js';
import { holdemTable, RESULT } from './table.js';

const RULES = graphql(`
  fragment HoldemRules on Room {
    holdem {
      minStake: minBuyIn
      maxStake: maxBuyIn
      smallBlind
      bigBlind
      notice: seedNotice
    }
  }
`);
const TABLES = graphql(
  `
    query ($room: ID!) {
      holdemTables(room: $room) {
        ...TableSummary
      }
    }
  `,
  [TABLE_SUMMARY],
);
const SET_SEED = graphql(
  `
    mutation ($input: HoldemSeedInput!) {
      setHoldemSeed(input: $input) {
        ...Refusal
      }
    }
  `,
  [REFUSAL],
);
const OPEN = graphql(
  `
    mutation ($input: OpenHoldemTableInput!) {
      openHoldemTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const JOIN = graphql(
  `
    mutation ($input: JoinHoldemTableInput!) {
      joinHoldemTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const PLAY = graphql(
  `
    mutation ($input: HoldemMoveInput!) {
      playHoldem(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const TOP_UP = graphql(
  `
    mutation ($input: TopUpHoldemInput!) {
      topUpHoldem(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const SIT_OUT = graphql(
  `
    mutation ($input: SitOutHoldemInput!) {
      sitOutHoldem(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);

/**
 * Replaces the seat's seed before `sendMove`, since the house knew the old one when it committed to the next hand.
 * The request id is derived from the commitment, so the API accepts one seed per hand and refuses the rest.
 */
const createHandler = (sendMove: Parameters<typeof createMoveHandler>[1]): Handler =>
  createMoveHandler(holdemTable, async (context, turn, view) => {
    const input = { table: view.id, clientSeed: context.requestId, requestId: `seed/${view.nextCommitment}` };
    await sendInput(context, SET_SEED, input).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
    return sendMove(context, turn, view);
  });

const createPlayHandler = (move: ReturnType<typeof graphql.scalar<'HoldemMove'>>): Handler =>
  createHandler((context, turn) => sendInput(context, PLAY, { ...turn, move, to: context.amount }));

const createSitOutHandler = (isSittingOut: boolean): Handler =>
  createHandler((context, { table }) => sendInput(context, SIT_OUT, { table, isSittingOut }));

export const holdem: TextGame<ResultOf<typeof RULES>> = {
  id: holdemTable.gameId,
  alias: /hold ?['’]?em/,
  example: 'join holdem CHIPS',
  rulesFragment: RULES,
  formatRules: ({ holdem: rules }) =>
    rules && { ...rules, lines: [`No limit, with blinds of ${rules.smallBlind} and ${rules.bigBlind}.`, rules.notice] },
  commands: {
    check: { description: 'holdem: pass without betting', execute: createPlayHandler('CHECK') },
    call: { description: 'holdem: match the bet', execute: createPlayHandler('CALL') },
    raise: {
      parameters: 'CHIPS',
      description: 'holdem: bet or raise to this much',
      alias: /^raise to(?= )/,
      execute: createPlayHandler('RAISE'),
    },
    fold: { description: 'holdem: give up the hand', execute: createPlayHandler('FOLD') },
    topup: {
      parameters: 'CHIPS',
      description: 'holdem: add to your stack',
      alias: /^top[ -]up\b/,
      execute: createHandler((context, { table }) => sendInput(context, TOP_UP, { table, chips: context.amount ?? 0 })),
    },
    away: { description: 'holdem: sit out', execute: createSitOutHandler(true) },
    back: { description: 'holdem: be dealt in again', execute: createSitOutHandler(false) },
  },
  table: holdemTable,
  seating: {
    hasBuyIn: true,
    tablesQuery: TABLES,
    joinTable: (context, table) => sendInput(context, JOIN, { table, buyIn: context.amount ?? 0 }),
    openTable: (context) => sendInput(context, OPEN, { room: context.room, buyIn: context.amount ?? 0 }),
  },
};
