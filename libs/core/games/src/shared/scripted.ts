import { Refusal } from '#core/common';
import type { DrawSource } from '#core/fairness';
import { type Card, DECK } from './cards.js';

/** A draw source that returns `values` in order. */
export function createScriptedDraws(values: readonly number[]): DrawSource {
  let next = 0;
  return {
    nextInt(bound: number): number {
      const value = values[next++];
      if (value === undefined) throw new Refusal('INVALID_INPUT', 'The scenario runs out of cards or draws.');
      if (value >= bound) throw new Refusal('INVALID_INPUT', `The scenario draws ${value}, not below ${bound}.`);
      return value;
    },
  };
}

/** The draws that deal these cards, in this order, from a fresh shoe. */
export function createScriptedCards(cards: readonly Card[], decks: number): DrawSource {
  const left = Array.from({ length: decks }, () => DECK).flat();
  return createScriptedDraws(
    cards.map((card) => {
      const index = left.indexOf(card);
      if (index < 0) throw new Refusal('INVALID_INPUT', `The shoe has no ${card} left.`);
      left.splice(index, 1);
      return index;
    }),
  );
}
