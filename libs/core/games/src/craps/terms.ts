import { assertDefined, scaleAndRoundDown } from '#core/common';
import type { CrapsBetKind, Spot } from './layout.js';

export type Dice = readonly [number, number];

/** On these totals a bet wins `profit` chips for every `per` staked. */
export interface CrapsPayout {
  readonly totals: readonly number[];
  readonly profit: number;
  readonly per: number;
}

interface Terms {
  readonly wins: readonly CrapsPayout[];
  /** Null for a one-roll bet, which loses on whatever does not win. */
  readonly losesOn: readonly number[] | null;
  readonly pushesOn?: number;
}

export type BetResolution = CrapsPayout | 'LOSE' | 'PUSH';

const CRAPS = [2, 3, 12];
const NATURALS = [7, 11];
const SEVENS = 6;

/** How many of the 36 throws make this total. */
export const countCombinations = (total: number): number => SEVENS - Math.abs(7 - total);

const createPayout = (totals: readonly number[], profit: number, per = 1): CrapsPayout => ({ totals, profit, per });
const createOneRollTerms = (...wins: CrapsPayout[]): Terms => ({ wins, losesOn: null });

function getUnnumberedTerms(kind: CrapsBetKind): Terms | undefined {
  if (kind === 'PASS' || kind === 'COME') return { wins: [createPayout(NATURALS, 1)], losesOn: CRAPS };
  if (kind === 'DONT_PASS' || kind === 'DONT_COME')
    return { wins: [createPayout([2, 3], 1)], losesOn: NATURALS, pushesOn: 12 };
  if (kind === 'FIELD') return createOneRollTerms(createPayout([3, 4, 9, 10, 11], 1), createPayout([2, 12], 2));
  if (kind === 'ANY_SEVEN') return createOneRollTerms(createPayout([7], 4));
  if (kind === 'ANY_CRAPS') return createOneRollTerms(createPayout(CRAPS, 7));
  if (kind === 'HORN') return createOneRollTerms(createPayout([2, 12], 27, 4), createPayout([3, 11], 3));
  return undefined;
}

function getNumberedTerms(kind: CrapsBetKind, number: number): Terms | undefined {
  const ways = countCombinations(number);
  const beforeSeven = (profit: number, per = 1): Terms => ({
    wins: [createPayout([number], profit, per)],
    losesOn: [7],
  });
  const sevenFirst = (profit: number, per = 1): Terms => ({
    wins: [createPayout([7], profit, per)],
    losesOn: [number],
  });
  switch (kind) {
    case 'PASS':
    case 'COME':
    case 'BIG':
      return beforeSeven(1);
    case 'DONT_PASS':
    case 'DONT_COME':
      return sevenFirst(1);
    case 'ODDS_PASS':
    case 'ODDS_COME':
      return beforeSeven(SEVENS, ways);
    case 'ODDS_DONT_PASS':
    case 'ODDS_DONT_COME':
      return sevenFirst(ways, SEVENS);
    case 'PLACE':
      return beforeSeven(ways === 3 ? 9 : 7, ways === 5 ? 6 : 5);
    case 'BUY': // True odds, less a twentieth of the stake.
      return beforeSeven(20 * SEVENS - ways, 20 * ways);
    case 'LAY': // Nineteen twentieths of true odds.
      return sevenFirst(19 * ways, 20 * SEVENS);
    case 'HARD':
      return beforeSeven(ways === 3 ? 7 : 9);
    case 'TOTAL':
      return createOneRollTerms(createPayout([number], ways === 1 ? 30 : 15));
    default:
      return undefined;
  }
}

export function getBetTerms({ kind, number }: Spot): Terms {
  return assertDefined(
    number === null ? getUnnumberedTerms(kind) : getNumberedTerms(kind, number),
    () => `terms for kind=${kind}, number=${String(number)}`,
  );
}

/** What these dice do to a working bet. Null leaves it standing. */
export function resolveBet(spot: Spot, [first, second]: Dice): BetResolution | null {
  const total = first + second;
  const { wins, losesOn, pushesOn } = getBetTerms(spot);
  const win = wins.find(({ totals }) => totals.includes(total));
  if (win) return spot.kind === 'HARD' && first !== second ? 'LOSE' : win;
  if (total === pushesOn) return 'PUSH';
  return losesOn === null || losesOn.includes(total) ? 'LOSE' : null;
}

export function calculateReturned(stake: number, resolution: BetResolution): number {
  if (resolution === 'LOSE') return 0;
  return resolution === 'PUSH' ? stake : scaleAndRoundDown(stake, resolution.profit + resolution.per, resolution.per);
}

/** Below this, even a win would be rounded away. */
export function getMinWinningStake(spot: Spot): number {
  return Math.min(...getBetTerms(spot).wins.map(({ profit, per }) => Math.ceil(per / profit)));
}

/** How many times their flat bets the odds on a number may be: 3-4-5 to take, 6 to lay. */
export function getOddsMultiple({ kind, number }: Spot): number {
  return kind === 'ODDS_PASS' || kind === 'ODDS_COME'
    ? countCombinations(assertDefined(number, () => `number for kind=${kind}`))
    : SEVENS;
}

export function worksOnComeOut(kind: CrapsBetKind): boolean {
  return kind !== 'PLACE' && kind !== 'BUY' && kind !== 'ODDS_COME';
}
