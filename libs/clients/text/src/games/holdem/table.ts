import { REFUSAL } from '../../api.js';
import { formatCards, formatEnumName } from '../../format.js';
import { TABLE } from '../../fragments.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { formatSeatName, type TableAdapter } from '../../table-adapter.js';

const VIEW = graphql(
  `
    fragment HoldemView on HoldemTable {
      ...Table
      offer {
        moves
        toCall
        minRaiseTo
        maxRaiseTo
      }
      play {
        phase
        pot
        button
        board
        players {
          seat
          stack
          bet
          won
          status
          hole
          hand
        }
      }
    }
  `,
  [TABLE],
);
export const RESULT = graphql(
  `
    fragment Result on HoldemTableResult {
      ...HoldemView
      ...Refusal
    }
  `,
  [VIEW, REFUSAL],
);

type HoldemView = ResultOf<typeof VIEW>;
type Player = HoldemView['play']['players'][number];

function formatPlayer(view: HoldemView, { seat, stack, bet, won, status, hole, hand }: Player): string {
  const parts = [
    hole && formatCards(hole),
    hand && formatEnumName(hand),
    `stack ${stack}`,
    bet > 0 && `bet ${bet}`,
    won > 0 && `won ${won}`,
    status !== 'ACTIVE' && formatEnumName(status),
    seat === view.play.button && 'button',
    seat === view.seatToAct && 'to act',
  ];
  return `${formatSeatName(view, seat)}: ${parts.filter(Boolean).join(', ')}`;
}

export const holdemTable: TableAdapter<HoldemView> = {
  gameId: 'holdem',
  startCommand: 'join holdem',
  query: graphql(
    `
      query ($id: ID!) {
        holdemTable(id: $id) {
          ...HoldemView
        }
      }
    `,
    [VIEW],
  ),
  subscription: graphql(
    `
      subscription ($table: ID!, $after: String) {
        holdemEvents(table: $table, after: $after) {
          ...HoldemView
        }
      }
    `,
    [VIEW],
  ),
  leaveMutation: graphql(
    `
      mutation ($input: TableInput!) {
        leaveHoldemTable(input: $input) {
          ...Result
        }
      }
    `,
    [RESULT],
  ),
  render(view) {
    const { offer, play, seats, mySeat } = view;
    const isAway = seats.some(({ number, status }) => number === mySeat && status === 'SITTING_OUT');
    const stacks = seats.map(({ number, stack }) => `${formatSeatName(view, number)} with ${stack ?? 0}`);
    const lines = [
      play.phase !== 'WAITING' &&
        `Hold'em, ${formatEnumName(play.phase)}: pot ${play.pot} ${formatCards(play.board)}`.trim(),
      ...play.players.map((player) => formatPlayer(view, player)),
      ['WAITING', 'OVER'].includes(play.phase) && `Waiting for a deal: ${stacks.join(', ')}.`,
      offer?.toCall && `A call costs ${offer.toCall}.`,
      offer?.minRaiseTo && `You can raise to between ${offer.minRaiseTo} and ${offer.maxRaiseTo ?? 0}.`,
      isAway && 'You are sitting out.',
    ];
    const moves = offer?.moves.map((move) =>
      move === 'RAISE' ? `raise ${offer.minRaiseTo ?? 0}` : formatEnumName(move),
    );
    return { lines: lines.filter((line) => typeof line === 'string'), choices: moves ?? (isAway ? ['back'] : []) };
  },
};
