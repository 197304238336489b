import type { DrawSource } from '#core/fairness';
import type { Payout, Transition } from '../shared/table-game.js';
import { isFlat, POINTS } from './layout.js';
import { type CrapsRollEvent, type CrapsState, type StandingBet, replaceBets } from './state.js';
import { type Dice, calculateReturned, type BetResolution, resolveBet, worksOnComeOut } from './terms.js';

const FACES = 6;
const ROLLS_KEPT = 20;

function classifyRoll(point: number | null, total: number): CrapsRollEvent {
  if (point === total) return 'POINT_MADE';
  if (point !== null) return total === 7 ? 'SEVEN_OUT' : 'POINT_STANDS';
  if (POINTS.includes(total)) return 'POINT_SET';
  return total === 7 || total === 11 ? 'NATURAL' : 'CRAPS';
}

export function isWorking({ point }: CrapsState, { kind }: StandingBet): boolean {
  return point !== null || worksOnComeOut(kind);
}

function decideBet(state: CrapsState, bet: StandingBet, dice: Dice): BetResolution | null {
  const resolution = resolveBet(bet, dice);
  if (isWorking(state, bet)) return resolution;
  // Odds that are off cannot outlast their flat bet, which the same dice decide.
  return resolution !== null && bet.kind === 'ODDS_COME' ? 'PUSH' : null;
}

export function rollDice(state: CrapsState, source: DrawSource): Transition<CrapsState> {
  const dice: Dice = [source.nextInt(FACES) + 1, source.nextInt(FACES) + 1];
  const total = dice[0] + dice[1];
  const standing: StandingBet[] = [];
  const payouts: Payout[] = [];
  for (const bet of state.bets) {
    const resolution = decideBet(state, bet, dice);
    if (resolution)
      payouts.push({ position: bet.position, returned: calculateReturned(bet.stake, resolution), refunded: false });
    else standing.push(isFlat(bet.kind) && bet.number === null ? { ...bet, number: total } : bet);
  }

  const event = classifyRoll(state.point, total);
  const unchanged = event === 'POINT_STANDS' ? state.point : null;
  const rolled = {
    ...state,
    point: event === 'POINT_SET' ? total : unchanged,
    rolls: [...state.rolls, { dice, total, event }].slice(-ROLLS_KEPT),
    rollCount: state.rollCount + 1,
  };
  return { state: replaceBets(rolled, standing), stakes: [], payouts, advanced: true };
}

/** Rolls until no bet stands. */
export function rollUntilSettled(from: CrapsState, source: DrawSource): Transition<CrapsState> {
  let state = from;
  const payouts: Payout[] = [];
  while (state.bets.length > 0) {
    const step = rollDice(state, source);
    state = step.state;
    payouts.push(...step.payouts);
  }
  return { state, stakes: [], payouts, advanced: state !== from };
}
