import { type Card, getCardRank, RANKS } from '../shared/cards.js';
import { findBestHand } from '../shared/poker-hands.js';

/** Best first, each with its name in a room's rules and the most that it may return. */
export const PAYTABLE = [
  { hand: 'ROYAL_FLUSH', setting: 'royalFlush', fullReturn: 800 },
  { hand: 'STRAIGHT_FLUSH', setting: 'straightFlush', fullReturn: 50 },
  { hand: 'FOUR_OF_A_KIND', setting: 'fourOfAKind', fullReturn: 25 },
  { hand: 'FULL_HOUSE', setting: 'fullHouse', fullReturn: 9 },
  { hand: 'FLUSH', setting: 'flush', fullReturn: 6 },
  { hand: 'STRAIGHT', setting: 'straight', fullReturn: 4 },
  { hand: 'THREE_OF_A_KIND', setting: 'threeOfAKind', fullReturn: 3 },
  { hand: 'TWO_PAIR', setting: 'twoPair', fullReturn: 2 },
  { hand: 'JACKS_OR_BETTER', setting: 'jacksOrBetter', fullReturn: 1 },
] as const;

export type PaytableSetting = (typeof PAYTABLE)[number]['setting'];
export type VideoPokerHand = (typeof PAYTABLE)[number]['hand'] | 'NOTHING';

const JACK = RANKS.indexOf('J');

export function classifyHand(cards: readonly Card[]): VideoPokerHand {
  const { category } = findBestHand(cards);
  if (category !== 'PAIR' && category !== 'HIGH_CARD') return category;
  const highRanks = cards.map(getCardRank).filter((rank) => rank >= JACK);
  return new Set(highRanks).size < highRanks.length ? 'JACKS_OR_BETTER' : 'NOTHING';
}
