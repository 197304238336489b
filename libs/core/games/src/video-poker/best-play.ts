import { type Card, DECK } from '../shared/cards.js';
import { type Fraction, createFraction } from '../shared/odds.js';
import { classifyHand, PAYTABLE } from './paytable.js';
import type { VideoPokerRules } from './rules.js';

const countCombinations = (n: number, k: number): number => (k === 0 ? 1 : (countCombinations(n - 1, k - 1) * n) / k);
const getElement = (numbers: Int32Array, index: number): number => numbers[index] ?? 0;

const HANDS = countCombinations(52, 5);
/** A multiple of the number of ways to draw any count of cards, which keeps every mean a whole number. */
const COMMON_DRAWS = 5 * countCombinations(47, 5);

/** A hold is a five-bit mask over a hand. */
const HOLD_SIZES = Int32Array.from({ length: 32 }, (_, hold) => hold.toString(2).replaceAll('0', '').length);
const WEIGHTS = HOLD_SIZES.map((size) => COMMON_DRAWS / countCombinations(47, 5 - size));

/** Visits each hand with a number for each of its 32 subsets. A set of cards has the same number in every hand. */
function visitHands(visit: (cards: readonly Card[], subsets: Int32Array) => void): void {
  // Each card adds its share of the rank among sets of one size, and skips the range of the size below.
  const steps = Int32Array.from({ length: 5 * 52 }, (_, index) => {
    const [size, card] = [Math.floor(index / 52), index % 52];
    return countCombinations(card, size + 1) + countCombinations(52, size);
  });
  const cards: Card[] = [];
  const subsets = new Int32Array(32);
  const extend = (size: number, from: number): void => {
    for (let card = from; card < 52; card++) {
      cards[size] = DECK[card] as Card;
      for (let hold = 0; hold < 1 << size; hold++) {
        subsets[hold | (1 << size)] =
          getElement(subsets, hold) + getElement(steps, getElement(HOLD_SIZES, hold) * 52 + card);
      }
      if (size === 4) visit(cards, subsets);
      else extend(size + 1, card + 1);
    }
  };
  extend(0, 0);
}

/** Exact, over every deal and every hold. It takes seconds, so it must not run in a request. */
export function enumerateBestPlay({ returns }: VideoPokerRules): Fraction {
  const multiples = new Map<string, number>(PAYTABLE.map(({ hand, setting }) => [hand, returns[setting]]));
  // For every set of up to five cards: the sum of the returns of all hands that contain it.
  const totals = new Int32Array([0, 1, 2, 3, 4, 5].reduce((sets, size) => sets + countCombinations(52, size), 0));
  visitHands((cards, subsets) => {
    const multiple = multiples.get(classifyHand(cards));
    if (multiple) for (const subset of subsets) totals[subset] = getElement(totals, subset) + multiple;
  });

  const sums = new Int32Array(32);
  let returned = 0;
  visitHands((_, subsets) => {
    for (let hold = 0; hold < 32; hold++) sums[hold] = getElement(totals, getElement(subsets, hold));
    // A discard cannot be drawn again, so take out the hands that contain one.
    for (let discard = 1; discard < 32; discard <<= 1) {
      for (let hold = 0; hold < 32; hold++)
        if (!(hold & discard)) sums[hold] = getElement(sums, hold) - getElement(sums, hold | discard);
    }
    let best = 0;
    for (let hold = 0; hold < 32; hold++) {
      const mean = getElement(sums, hold) * getElement(WEIGHTS, hold);
      if (mean > best) best = mean;
    }
    returned += best;
  });
  return createFraction(BigInt(returned), BigInt(HANDS) * BigInt(COMMON_DRAWS));
}

const FULL_PAY_RETURN = createFraction(1_653_526_326_983n, 1_661_102_543_100n);

/** The return to a player who always holds best. Only a reduced paytable needs the enumeration. */
export function getBestPlayReturn(rules: VideoPokerRules): Fraction {
  const isFullPay = PAYTABLE.every(({ setting, fullReturn }) => rules.returns[setting] === fullReturn);
  return isFullPay ? FULL_PAY_RETURN : enumerateBestPlay(rules);
}
