import { z } from 'zod';
import { assertDefined } from '#core/common';
import type { DrawSource } from '#core/fairness';

export const RANKS = '23456789TJQKA';
export const SUITS = 'dhsc';

/** Rank then suit, such as `As` or `Td`. */
export type Card = string;

/** The ordered deck: a card's index is `4 * rank + suit`. */
export const DECK: readonly Card[] = Array.from(RANKS).flatMap((rank) => Array.from(SUITS, (suit) => rank + suit));

export const cardSchema = z
  .string()
  .trim()
  .transform((text) => text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase())
  .refine((card) => DECK.includes(card), 'must be a card such as As, Td or 7h');

/** From 0 for a two to 12 for an ace. */
export function getCardRank(card: Card): number {
  return RANKS.indexOf(card.charAt(0));
}

/** Decks one after another. Only the indexes already dealt from are kept, so no state holds a future card. */
export class Shoe {
  /** Ascending indexes in the full shoe. */
  readonly dealt: number[];

  constructor(
    private readonly decks: number,
    dealt: readonly number[],
    private readonly source: DrawSource,
  ) {
    this.dealt = [...dealt];
  }

  deal(): Card {
    let index = this.source.nextInt(this.decks * DECK.length - this.dealt.length);
    let passed = 0;
    while ((this.dealt[passed] ?? Infinity) <= index) {
      index++;
      passed++;
    }
    this.dealt.splice(passed, 0, index);
    return assertDefined(DECK[index % DECK.length], () => `card at index=${index}`);
  }
}
