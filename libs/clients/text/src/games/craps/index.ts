import { sendInput } from '../../context.js';
import { formatEnumName } from '../../format.js';
import { TABLE_SUMMARY } from '../../fragments.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { placeStake } from '../../staking.js';
import { betAtTable, createMoveHandler, findTable } from '../../table-actions.js';
import { crapsTable, RESULT } from './table.js';

const RULES = graphql(`
  fragment CrapsRules on Room {
    craps {
      minStake
      maxStake
      bets {
        selection
        payouts {
          profit
          per
        }
      }
    }
  }
`);
const TABLES = graphql(
  `
    query ($room: ID!) {
      crapsTables(room: $room) {
        ...TableSummary
      }
    }
  `,
  [TABLE_SUMMARY],
);
const OPEN = graphql(
  `
    mutation ($input: OpenTableInput!) {
      openCrapsTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const JOIN = graphql(
  `
    mutation ($input: JoinTableInput!) {
      joinCrapsTable(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const PLACE_BET = graphql(
  `
    mutation ($input: CrapsBetInput!) {
      betCraps(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const TAKE_DOWN = graphql(
  `
    mutation ($input: TakeDownCrapsBetInput!) {
      takeDownCrapsBet(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);
const ROLL = graphql(
  `
    mutation ($input: TurnInput!) {
      rollCraps(input: $input) {
        ...Result
      }
    }
  `,
  [RESULT],
);

export const craps: TextGame<ResultOf<typeof RULES>> = {
  id: crapsTable.gameId,
  example: 'bet CHIPS pass',
  rulesFragment: RULES,
  formatRules({ craps: rules }) {
    if (!rules) return null;
    const bets = rules.bets.map(
      ({ selection, payouts }) => `${selection} ${payouts.map(({ profit, per }) => `${profit}:${per}`).join(' or ')}`,
    );
    return { ...rules, lines: [bets.join(', '), 'You play alone unless you first "join craps".'] };
  },
  commands: {
    roll: {
      description: 'craps: throw the dice at your own table',
      execute: createMoveHandler(crapsTable, (context, turn) => sendInput(context, ROLL, turn)),
    },
  },
  bet: {
    keywords: 'pass come dont odds place buy lay field big hard any total horn'.split(' '),
    example: crapsTable.startCommand,
    execute: (context) =>
      placeStake(context, craps, () =>
        betAtTable(context, crapsTable, OPEN, (input) =>
          sendInput(context, PLACE_BET, { ...input, selection: context.text ?? '' }),
        ),
      ),
  },
  async cancelBet(context) {
    const view = await findTable(context, crapsTable);
    const bet = view?.play.bets.findLast(({ canTakeDown }) => canTakeDown);
    if (!view || !bet) return undefined;
    return context.notifier.reportTable(
      crapsTable,
      await sendInput(context, TAKE_DOWN, { table: view.id, position: bet.position }),
    );
  },
  async findStakeRange(context) {
    const view = await findTable(context, crapsTable);
    return view?.offers.find(({ selection }) => formatEnumName(selection) === formatEnumName(context.text ?? ''));
  },
  table: crapsTable,
  seating: {
    hasBuyIn: false,
    tablesQuery: TABLES,
    joinTable: (context, table) => sendInput(context, JOIN, { table }),
    openTable: (context) => sendInput(context, OPEN, { room: context.room, isPrivate: false }),
  },
};
