import { REFUSAL } from '../../api.js';
import { formatDice, formatEnumName } from '../../format.js';
import { TABLE } from '../../fragments.js';
import { graphql, type ResultOf } from '../../graphql.js';
import type { TableAdapter } from '../../table-adapter.js';

const VIEW = graphql(
  `
    fragment CrapsView on CrapsTable {
      ...Table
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
          stake
          number
          isWorking
          canTakeDown
        }
      }
    }
  `,
  [TABLE],
);
export const RESULT = graphql(
  `
    fragment Result on CrapsTableResult {
      ...CrapsView
      ...Refusal
    }
  `,
  [VIEW, REFUSAL],
);

type CrapsView = ResultOf<typeof VIEW>;

/** Bets that differ only in their number are named once: `place 4/5/6`. */
function formatOffers(offers: CrapsView['offers']): string {
  const groups = new Map<string, { kind: string; maxStake: number; numbers: string[] }>();
  for (const { selection, maxStake } of offers) {
    const [kind = '', ...number] = selection.split(/ (?=\d)/);
    const key = `${kind} ${maxStake}`;
    groups.set(key, { kind, maxStake, numbers: [...(groups.get(key)?.numbers ?? []), ...number] });
  }
  return [...groups.values()]
    .map(({ kind, maxStake, numbers }) => `${`${kind} ${numbers.join('/')}`.trim()} (${maxStake})`)
    .join(', ');
}

export const crapsTable: TableAdapter<CrapsView> = {
  gameId: 'craps',
  startCommand: 'bet 5 pass',
  query: graphql(
    `
      query ($id: ID!) {
        crapsTable(id: $id) {
          ...CrapsView
        }
      }
    `,
    [VIEW],
  ),
  subscription: graphql(
    `
      subscription ($table: ID!, $after: String) {
        crapsEvents(table: $table, after: $after) {
          ...CrapsView
        }
      }
    `,
    [VIEW],
  ),
  leaveMutation: graphql(
    `
      mutation ($input: TableInput!) {
        leaveCrapsTable(input: $input) {
          ...Result
        }
      }
    `,
    [RESULT],
  ),
  getRollCount: ({ play }) => play.rollCount,
  render({ offers, play: { point, canRoll, rollCount, rolls, bets } }) {
    const standing = bets.map(({ stake, selection, number, isWorking }) => {
      const pointSuffix = number !== null && !/\d/.test(selection) ? ` at ${number}` : '';
      return `${stake} on ${formatEnumName(selection)}${pointSuffix}${isWorking ? '' : ' (asleep)'}`;
    });
    return {
      lines: [
        ...rolls
          .slice(-1)
          .map((roll) => `Roll ${rollCount}: ${formatDice(roll.dice)} = ${roll.total}, ${formatEnumName(roll.event)}.`),
        point === null ? 'The next roll is a come-out.' : `The point is ${point}.`,
        ...(bets.length > 0 ? [`Standing: ${standing.join(', ')}.`] : []),
        ...(offers.length > 0 ? [`On offer (highest stake): ${formatOffers(offers)}.`] : []),
      ],
      choices: [
        ...(canRoll ? ['roll'] : []),
        ...(bets.some((bet) => bet.canTakeDown) ? ['cancel'] : []),
        'leave craps',
      ],
    };
  },
};
