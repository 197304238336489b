import { type RefusalCode, type StakeLimits, scaleAndRoundDown, sumChips } from '#core/common';
import { type CrapsSelection, FLAT_BEHIND, isLine, formatBetKind, type Spot } from './layout.js';
import type { CrapsRules } from './rules.js';
import { listSeatBets, type CrapsState, type StandingBet } from './state.js';
import { getOddsMultiple, getMinWinningStake } from './terms.js';

// Each check here both enforces a move and lists it in the view.

export interface RuleViolation {
  readonly code: RefusalCode;
  readonly message: string;
}

export interface StakeAllowance extends StakeLimits, CrapsSelection {
  /** Why the limits are not the room's, if they are not. */
  readonly reason: string;
}

const createOfferViolation = (message: string): RuleViolation => ({ code: 'NOT_ON_OFFER', message });

function sumStakes(bets: readonly StandingBet[], { kind, number }: Spot): number {
  return sumChips(bets.filter((bet) => bet.kind === kind && bet.number === number).map(({ stake }) => stake));
}

function sumFlatStakes(bets: readonly StandingBet[], { kind, number }: Spot): number {
  const flat = FLAT_BEHIND[kind];
  return flat ? sumStakes(bets, { kind: flat, number }) : 0;
}

/** How much more in odds one seat's flat bets can carry. Negative if they carry too much. */
export function getRemainingOdds(bets: readonly StandingBet[], odds: Spot): number {
  return scaleAndRoundDown(sumFlatStakes(bets, odds), getOddsMultiple(odds)) - sumStakes(bets, odds);
}

function validatePhase({ isOver, point }: CrapsState, { kind, selection }: CrapsSelection): RuleViolation | null {
  if (isOver) return { code: 'BETTING_CLOSED', message: 'The round is over.' };
  if (point !== null) {
    return isLine(kind)
      ? createOfferViolation(`The point is ${point}, and ${selection} is offered only on a come-out.`)
      : null;
  }
  if (isLine(kind) || kind === 'ODDS_COME' || kind === 'ODDS_DONT_COME') return null;
  return createOfferViolation(`No point stands, so ${selection} is not offered. Bet pass or dont_pass on a come-out.`);
}

/** What this seat may stake on a selection now, or why it may stake nothing. */
export function getStakeAllowance(
  rules: CrapsRules,
  state: CrapsState,
  seat: number,
  chosen: CrapsSelection,
): StakeAllowance | RuleViolation {
  const violation = validatePhase(state, chosen);
  if (violation) return violation;
  const bets = listSeatBets(state, seat);
  if (bets.length >= rules.maxBetsPerSeat) {
    return { code: 'TABLE_FULL', message: `A seat can have at most ${rules.maxBetsPerSeat} bets standing.` };
  }

  const flat = FLAT_BEHIND[chosen.kind];
  const spot = isLine(flat) ? { ...chosen, number: state.point } : chosen;
  const smallest = getMinWinningStake(spot);
  const reasons = smallest > 1 ? [`Less than ${smallest} could never win a whole chip.`] : [];
  let limits = { minStake: Math.max(rules.minStake, smallest), maxStake: rules.maxStake };
  if (flat) {
    const backing = sumFlatStakes(bets, spot);
    if (backing === 0)
      return createOfferViolation(`You have no ${formatBetKind(flat)} bet on ${String(spot.number)} to put odds on.`);
    limits = { minStake: smallest, maxStake: getRemainingOdds(bets, spot) };
    reasons.push(`Odds stop at ${getOddsMultiple(spot)} times your flat ${backing}, which leaves ${limits.maxStake}.`);
  }
  const reason = reasons.join(' ');
  if (limits.minStake <= limits.maxStake) return { ...spot, ...limits, reason };
  return { code: 'STAKE_OUT_OF_RANGE', message: `No stake on ${spot.selection} is within the limits. ${reason}` };
}

export function validateTakeDown({ kind, number }: StandingBet): RuleViolation | null {
  const isLocked = (kind === 'PASS' || kind === 'COME') && number !== null;
  return isLocked
    ? createOfferViolation(`A ${formatBetKind(kind)} bet is locked once it has a number, and this is on ${number}.`)
    : null;
}

export function validateRoll(state: CrapsState, seat: number): RuleViolation | null {
  if (!state.isPrivate) return createOfferViolation('A shared table rolls by itself, when its betting window ends.');
  return listSeatBets(state, seat).length > 0
    ? null
    : createOfferViolation('You have no bet standing. Bet before you roll.');
}
