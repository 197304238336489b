import { REFUSAL } from '../../api.js';
import { formatCards, formatEnumName } from '../../format.js';
import { TABLE } from '../../fragments.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { renderHandOffer, type TableAdapter } from '../../table-adapter.js';

const VIEW = graphql(
  `
    fragment VideoPokerView on VideoPokerTable {
      ...Table
      offer {
        canDraw
        bet {
          minStake
          maxStake
        }
      }
      play {
        cards
        hand
      }
    }
  `,
  [TABLE],
);
export const RESULT = graphql(
  `
    fragment Result on VideoPokerTableResult {
      ...VideoPokerView
      ...Refusal
    }
  `,
  [VIEW, REFUSAL],
);

type VideoPokerView = ResultOf<typeof VIEW>;

export const videoPokerTable: TableAdapter<VideoPokerView> = {
  gameId: 'video_poker',
  startCommand: 'play video poker 5',
  query: graphql(
    `
      query ($id: ID!) {
        videoPokerTable(id: $id) {
          ...VideoPokerView
        }
      }
    `,
    [VIEW],
  ),
  subscription: graphql(
    `
      subscription ($table: ID!, $after: String) {
        videoPokerEvents(table: $table, after: $after) {
          ...VideoPokerView
        }
      }
    `,
    [VIEW],
  ),
  leaveMutation: graphql(
    `
      mutation ($input: TableInput!) {
        leaveVideoPokerTable(input: $input) {
          ...Result
        }
      }
    `,
    [RESULT],
  ),
  render(view) {
    const { offer, play } = view;
    const numbered = play.cards
      .map((card, index) => `${offer.canDraw ? `${index + 1}:` : ''}${formatCards([card])}`)
      .join(' ');
    const hand = play.hand ? [`Your cards: ${numbered}, ${formatEnumName(play.hand)}.`] : [];
    if (offer.canDraw) {
      return { lines: [...hand, 'Keep cards by their numbers, as in "hold 1 3".'], choices: ['hold all', 'hold none'] };
    }
    const next = offer.bet && renderHandOffer(view, 'video poker', offer.bet);
    return { lines: [...hand, ...(next?.lines ?? [])], choices: next?.choices ?? [] };
  },
};
