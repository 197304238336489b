import { type Fraction, createFraction } from '../shared/odds.js';
import { type Paytable, REEL_STOPS, REELS, calculateReturned } from './paytable.js';

export const HIGHEST_RETURN_PERCENT = 99;

/** Multiples have two decimals, so this stake loses nothing to rounding. */
const UNROUNDED_STAKE = 100;

export interface SlotsOdds {
  readonly returnToPlayer: Fraction;
  readonly returnsChips: Fraction;
  readonly winsMoreThanStake: Fraction;
}

interface Combination {
  readonly reels: readonly string[];
  readonly ways: number;
}

/** A payout does not depend on the order of the reels, so each multiset of symbols is listed once. */
function listCombinations({ symbols }: Paytable): Combination[] {
  let combinations = [{ reels: [] as string[], ways: 1, lastIndex: 0 }];
  for (let reelCount = 1; reelCount <= REELS; reelCount++) {
    combinations = combinations.flatMap(({ reels, ways, lastIndex }) =>
      symbols.slice(lastIndex).map(({ name, weight }, offset) => {
        const repeatCount = reels.filter((shown) => shown === name).length + 1;
        // reelCount / repeatCount builds up the multinomial coefficient.
        return {
          reels: [...reels, name],
          ways: (ways * weight * reelCount) / repeatCount,
          lastIndex: lastIndex + offset,
        };
      }),
    );
  }
  return combinations;
}

/** Exact, by enumeration. Without a stake, the odds before rounding. */
export function calculateSlotsOdds(paytable: Paytable, stake = UNROUNDED_STAKE): SlotsOdds {
  let paid = 0n;
  let returning = 0n;
  let winning = 0n;
  for (const { reels, ways } of listCombinations(paytable)) {
    const returned = calculateReturned(paytable, reels, stake);
    paid += BigInt(ways) * BigInt(returned);
    if (returned > 0) returning += BigInt(ways);
    if (returned > stake) winning += BigInt(ways);
  }
  const allWays = BigInt(REEL_STOPS ** REELS);
  return {
    returnToPlayer: createFraction(paid, allWays * BigInt(stake)),
    returnsChips: createFraction(returning, allWays),
    winsMoreThanStake: createFraction(winning, allWays),
  };
}

export function exceedsMaxReturn(paytable: Paytable): boolean {
  const { numerator, denominator } = calculateSlotsOdds(paytable).returnToPlayer;
  return BigInt(numerator) * 100n > BigInt(denominator) * BigInt(HIGHEST_RETURN_PERCENT);
}
