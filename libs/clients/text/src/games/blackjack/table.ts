import { REFUSAL } from '../../api.js';
import { formatCards, formatEnumName } from '../../format.js';
import { TABLE } from '../../fragments.js';
import { graphql, type ResultOf } from '../../graphql.js';
import { formatSeatName, renderHandOffer, type TableAdapter } from '../../table-adapter.js';

const VIEW = graphql(
  `
    fragment BlackjackView on BlackjackTable {
      ...Table
      offers {
        move
        minStake
        maxStake
      }
      play {
        dealer {
          cards
          total
          isSoft
          hasHiddenCard
        }
        hands {
          cards
          total
          isSoft
          seat
          stake
          isToAct
          result
        }
      }
    }
  `,
  [TABLE],
);
export const RESULT = graphql(
  `
    fragment Result on BlackjackTableResult {
      ...BlackjackView
      ...Refusal
    }
  `,
  [VIEW, REFUSAL],
);

type BlackjackView = ResultOf<typeof VIEW>;
type Hand = Pick<BlackjackView['play']['dealer'], 'cards' | 'total' | 'isSoft'>;

const formatHand = (hand: Hand): string => `${formatCards(hand.cards)} ${hand.isSoft ? 'soft ' : ''}${hand.total}`;

export const blackjackTable: TableAdapter<BlackjackView> = {
  gameId: 'blackjack',
  startCommand: 'play blackjack 10',
  query: graphql(
    `
      query ($id: ID!) {
        blackjackTable(id: $id) {
          ...BlackjackView
        }
      }
    `,
    [VIEW],
  ),
  subscription: graphql(
    `
      subscription ($table: ID!, $after: String) {
        blackjackEvents(table: $table, after: $after) {
          ...BlackjackView
        }
      }
    `,
    [VIEW],
  ),
  leaveMutation: graphql(
    `
      mutation ($input: TableInput!) {
        leaveBlackjackTable(input: $input) {
          ...Result
        }
      }
    `,
    [RESULT],
  ),
  render(view) {
    const { dealer, hands } = view.play;
    const stakes = view.offers.find(({ move }) => move === 'BET');
    const next = stakes && renderHandOffer(view, 'blackjack', stakes);
    const moves = view.offers
      .filter((offer) => offer !== stakes)
      .map(({ move }) => formatEnumName(move).replace('take down', 'cancel'));
    return {
      lines: [
        ...(dealer.cards.length > 0
          ? [`Dealer: ${dealer.hasHiddenCard ? `${formatCards(dealer.cards)} [??]` : formatHand(dealer)}`]
          : []),
        ...hands.map((hand) => {
          const state = hand.result ? `, ${formatEnumName(hand.result)}` : hand.isToAct ? ', to act' : '';
          return `${formatSeatName(view, hand.seat)}: ${hand.cards.length > 0 ? `${formatHand(hand)}, ` : ''}stake ${hand.stake}${state}`;
        }),
        ...(next?.lines ?? []),
      ],
      choices: [...moves, ...(next?.choices ?? [])],
    };
  },
};
