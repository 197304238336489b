import { queryField, REFUSAL, subscribe } from '../../api.js';
import { sendInput } from '../../context.js';
import { formatEnumName, formatSeconds, getDurationMs } from '../../format.js';
import { BET, ROUND } from '../../fragments.js';
import type { TextGame } from '../../game.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { formatOutcome } from '../../results.js';
import { placeDrawBet, reportBet } from '../../staking.js';

const RULES = graphql(`
  fragment RouletteRules on Room {
    roulette {
      minStake
      maxStake
      selections {
        name
        multiple
      }
    }
  }
`);
const OUTCOME = graphql(`
  fragment RouletteOutcome on RouletteOutcome {
    pocket
    colour
  }
`);
const RESULT = graphql(
  `
    fragment RouletteResult on BetResult {
      ...Bet
      ... on Bet {
        round {
          outcome {
            ...RouletteOutcome
          }
        }
      }
      ...Refusal
    }
  `,
  [BET, OUTCOME, REFUSAL],
);
const PLACE_BET = graphql(
  `
    mutation ($input: RouletteBetInput!) {
      placeRouletteBet(input: $input) {
        ...RouletteResult
      }
    }
  `,
  [RESULT],
);
const CANCEL_BET = graphql(
  `
    mutation ($input: CancelRouletteBetInput!) {
      cancelRouletteBet(input: $input) {
        ...RouletteResult
      }
    }
  `,
  [RESULT],
);
const CURSOR = graphql(`
  query ($room: ID!) {
    rouletteTable(room: $room) {
      cursor
    }
  }
`);
const EVENTS = graphql(
  `
    subscription ($room: ID!, $after: String) {
      rouletteEvents(room: $room, after: $after) {
        cursor
        at
        phase
        deadline
        round {
          ...Round
          outcome {
            ...RouletteOutcome
          }
        }
      }
    }
  `,
  [ROUND, OUTCOME],
);

/** Public: a round's opening and result, with no player data. */
function formatAnnouncement({ at, phase, deadline, round }: ResultOf<typeof EVENTS>['rouletteEvents']): string[] {
  if (phase === 'BETTING' && deadline)
    return [`Roulette is open for bets for ${formatSeconds(getDurationMs(at, deadline))}.`];
  return round && (phase === 'RESULT' || round.voidReason) ? formatOutcome(round, roulette.outcome) : [];
}

export const roulette: TextGame<ResultOf<typeof RULES>> = {
  id: 'roulette',
  example: 'bet CHIPS red',
  rulesFragment: RULES,
  formatRules({ roulette: rules }) {
    if (!rules) return null;
    const selectionByKind = new Map(rules.selections.map((selection) => [selection.name.split(' ')[0], selection]));
    return {
      ...rules,
      lines: [...selectionByKind.values()].map(({ name, multiple }) => `${name} returns ${multiple}x`),
    };
  },
  bet: {
    keywords: 'red black odd even low high number split street trio corner four six dozen column'.split(' '),
    example: 'bet 10 split 17 20',
    execute: (context) =>
      placeDrawBet(context, roulette, (input) =>
        sendInput(context, PLACE_BET, { ...input, selection: context.text ?? '' }),
      ),
  },
  cancelBet: async (context) =>
    reportBet(context, roulette, await sendInput(context, CANCEL_BET, { room: context.room })),
  outcome: {
    fragment: OUTCOME,
    format: ({ pocket, colour }: ResultOf<typeof OUTCOME>) => `The ball lands on ${pocket} ${formatEnumName(colour)}.`,
  },
  async roomFeed(api, room, listener) {
    const table = await queryField(api, CURSOR, { room });
    if (!table) return undefined;
    return subscribe(
      api,
      EVENTS,
      { room, after: table.cursor },
      {
        onEvent: (event) => listener.onEvent({ cursor: event.cursor, lines: formatAnnouncement(event) }),
        onError: (error) => listener.onError(error),
      },
    );
  },
};
