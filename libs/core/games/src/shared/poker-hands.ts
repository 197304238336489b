import { evaluate, getCardCodes, rank as getCategoryIndex } from '@pokertools/evaluator';
import { assertDefined } from '#core/common';
import type { Card } from './cards.js';

/** Best first. After the royal flush, this is the evaluator's own numbering. */
export const HAND_CATEGORIES = [
  'ROYAL_FLUSH',
  'STRAIGHT_FLUSH',
  'FOUR_OF_A_KIND',
  'FULL_HOUSE',
  'FLUSH',
  'STRAIGHT',
  'THREE_OF_A_KIND',
  'TWO_PAIR',
  'PAIR',
  'HIGH_CARD',
] as const;

export type HandCategory = (typeof HAND_CATEGORIES)[number];

export interface PokerHand {
  readonly category: HandCategory;
  /** Among the 7,462 distinct hands: 1 is a royal flush, the lower rank wins, and equal ranks tie. */
  readonly rank: number;
}

/** The best five of five to seven different cards. */
export function findBestHand(cards: readonly Card[]): PokerHand {
  const codes = getCardCodes([...cards]);
  const rank = evaluate(codes);
  const index: number = getCategoryIndex(codes);
  return {
    category: assertDefined(HAND_CATEGORIES[rank === 1 ? 0 : index + 1], () => `category for rank=${rank}`),
    rank,
  };
}

/** `FULL_HOUSE` as "full house". */
export function formatHandCategory(category: string): string {
  return category.toLowerCase().replaceAll('_', ' ');
}
