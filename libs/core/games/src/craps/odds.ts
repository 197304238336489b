import { type Fraction, createFraction } from '../shared/odds.js';
import { CRAPS_SELECTIONS, type CrapsSelection, FLAT_BEHIND, isFlat, isLine, POINTS, type Spot } from './layout.js';
import { type CrapsPayout, type Dice, getOddsMultiple, getMinWinningStake, getBetTerms, resolveBet } from './terms.js';

export interface CrapsBetOdds extends CrapsSelection {
  /** In lowest terms, after any commission. For a flat bet, those of its first roll; its number then pays 1:1. */
  readonly payouts: readonly CrapsPayout[];
  /** The share of a stake that the house keeps on average, before rounding. A push counts as a bet played. */
  readonly houseEdge: Fraction;
  readonly smallestWinningStake: number;
  /** For odds: how many times their flat bets they may be. */
  readonly oddsMultiple: number | null;
}

type Ratio = readonly [numerator: bigint, denominator: bigint];

const FACES = [1, 2, 3, 4, 5, 6];
const THROWS = FACES.flatMap((first) => FACES.map((second): Dice => [first, second]));

/** The mean loss on a stake of 1, over the throws that decide or move the bet. */
function calculateMeanLoss(spot: Spot): Ratio {
  const losses = THROWS.flatMap((dice): Ratio[] => {
    const resolution = resolveBet(spot, dice);
    if (resolution === null) {
      return isFlat(spot.kind) && spot.number === null
        ? [calculateMeanLoss({ ...spot, number: dice[0] + dice[1] })]
        : [];
    }
    if (typeof resolution === 'string') return [[resolution === 'LOSE' ? 1n : 0n, 1n]];
    return [[-BigInt(resolution.profit), BigInt(resolution.per)]];
  });
  const [numerator, denominator] = losses.reduce(([a, b], [c, d]) => [a * d + c * b, b * d]);
  return [numerator, denominator * BigInt(losses.length)];
}

function reducePayout({ totals, profit, per }: CrapsPayout): CrapsPayout {
  const { numerator, denominator } = createFraction(BigInt(profit), BigInt(per));
  return { totals, profit: Number(numerator), per: Number(denominator) };
}

/** Every bet. Odds on a line bet have one entry for each point. */
export function listCrapsOdds(): CrapsBetOdds[] {
  return CRAPS_SELECTIONS.flatMap((bet) =>
    isLine(FLAT_BEHIND[bet.kind]) ? POINTS.map((number) => ({ ...bet, number })) : [bet],
  ).map((bet) => ({
    ...bet,
    payouts: getBetTerms(bet).wins.map(reducePayout),
    houseEdge: createFraction(...calculateMeanLoss(bet)),
    smallestWinningStake: getMinWinningStake(bet),
    oddsMultiple: FLAT_BEHIND[bet.kind] ? getOddsMultiple(bet) : null,
  }));
}
