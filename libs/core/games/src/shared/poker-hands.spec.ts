import { describe, expect, it } from '@jest/globals';
import pokersolver from 'pokersolver';
import { DrawStream } from '#core/fairness';
import { findBestHand, formatHandCategory } from './poker-hands.js';
import { DECK, Shoe } from './cards.js';

const { Hand } = pokersolver;

describe('bestHand', () => {
  it('gives the known counts over all 2,598,960 five-card hands', () => {
    const counts = new Map();
    const ranks = new Set();
    const hand = [];
    const visit = (from) => {
      if (hand.length === 5) {
        const { category, rank } = findBestHand(hand);
        counts.set(category, (counts.get(category) ?? 0) + 1);
        ranks.add(rank);
        return;
      }
      for (let index = from; index < 52; index++) {
        hand.push(DECK[index]);
        visit(index + 1);
        hand.pop();
      }
    };
    visit(0);
    expect(Object.fromEntries(counts)).toEqual({
      ROYAL_FLUSH: 4,
      STRAIGHT_FLUSH: 36,
      FOUR_OF_A_KIND: 624,
      FULL_HOUSE: 3_744,
      FLUSH: 5_108,
      STRAIGHT: 10_200,
      THREE_OF_A_KIND: 54_912,
      TWO_PAIR: 123_552,
      PAIR: 1_098_240,
      HIGH_CARD: 1_302_540,
    });
    expect(ranks.size).toBe(7_462);
  });

  // A deck of only its highest cards makes the rare hands, and ties, common.
  it.each([
    { cards: 52, showdowns: 2_000 },
    { cards: 24, showdowns: 500 },
  ])('agrees with pokersolver on $showdowns showdowns from $cards cards', ({ cards, showdowns }) => {
    const source = new DrawStream({ serverSeed: 'showdowns', clientSeed: 'pokersolver', nonce: cards });
    const removed = Array.from({ length: 52 - cards }, (_, index) => index);
    const ours = [];
    const theirs = [];
    for (let showdown = 0; showdown < showdowns; showdown++) {
      const shoe = new Shoe(1, removed, source);
      const board = [0, 1, 2, 3, 4].map(() => shoe.deal());
      const sevens = [0, 1, 2].map(() => [shoe.deal(), shoe.deal(), ...board]);

      const hands = sevens.map(findBestHand);
      const best = Math.min(...hands.map(({ rank }) => rank));
      const ourNames = hands.map(({ category }) => formatHandCategory(category).replace('royal', 'straight'));
      ours.push(`${sevens} ${ourNames} ${hands.map(({ rank }) => rank === best)}`);

      const solved = sevens.map((seven) => Hand.solve(seven));
      const winners = Hand.winners(solved);
      theirs.push(
        `${sevens} ${solved.map(({ name }) => name.toLowerCase())} ${solved.map((h) => winners.includes(h))}`,
      );
    }
    expect(ours).toEqual(theirs);
  });
});
