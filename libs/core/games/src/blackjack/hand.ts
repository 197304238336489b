import { scaleAndRoundDown } from '#core/common';
import { type Card, getCardRank } from '../shared/cards.js';
import { BLACKJACK_FIXED_RULES } from './rules.js';
import type { BlackjackResult, Hand } from './state.js';

export const ACE = 1;
export const BEST_TOTAL = 21;
const ACE_RANK = 12;

/** An ace counts 1 here; `calculateHandTotal` promotes it. */
export function getBlackjackCardValue(card: Card): number {
  const rank = getCardRank(card);
  return rank === ACE_RANK ? ACE : Math.min(rank + 2, 10);
}

export function calculateHandTotal(cards: readonly Card[]): { total: number; isSoft: boolean } {
  let total = 0;
  let hasAce = false;
  for (const card of cards) {
    const value = getBlackjackCardValue(card);
    total += value;
    hasAce ||= value === ACE;
  }
  const isSoft = hasAce && total + 10 <= BEST_TOTAL;
  return { total: isSoft ? total + 10 : total, isSoft };
}

export function isNatural(cards: readonly Card[]): boolean {
  return cards.length === 2 && calculateHandTotal(cards).total === BEST_TOTAL;
}

export function startsWithAce([first]: readonly Card[]): boolean {
  return first !== undefined && getBlackjackCardValue(first) === ACE;
}

export function getInsuranceCost({ stake }: Hand): number {
  return scaleAndRoundDown(stake, 1, 2);
}

export function calculateReturned(stake: number, result: BlackjackResult): number {
  return scaleAndRoundDown(stake, BLACKJACK_FIXED_RULES.returns[result] * 2, 2);
}
