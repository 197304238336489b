import { Refusal } from '#core/common';
import type { Transition } from '../shared/table-game.js';
import { findCrapsSelection, FLAT_BEHIND } from './layout.js';
import { getStakeAllowance, type RuleViolation, getRemainingOdds, validateTakeDown } from './offers.js';
import type { CrapsRules } from './rules.js';
import { listSeatBets, type CrapsState, replaceBets } from './state.js';

export function throwRefusal({ code, message }: RuleViolation): never {
  throw new Refusal(code, message);
}

export function placeBet(
  rules: CrapsRules,
  state: CrapsState,
  seat: number,
  typed: string,
  stake: number,
): Transition<CrapsState> {
  const allowance = getStakeAllowance(rules, state, seat, findCrapsSelection(typed));
  if ('code' in allowance) throwRefusal(allowance);
  const { selection, kind, number, minStake, maxStake, reason } = allowance;
  if (!Number.isSafeInteger(stake) || stake < minStake || stake > maxStake) {
    const range = `A stake on ${selection} is a whole number of chips from ${minStake} to ${maxStake}, not ${stake}.`;
    throw new Refusal('STAKE_OUT_OF_RANGE', `${range} ${reason}`.trim());
  }
  const taken = { position: state.nextPosition, seat, selection, stake };
  return {
    state: { ...state, bets: [...state.bets, { ...taken, kind, number }], nextPosition: state.nextPosition + 1 },
    stakes: [taken],
    payouts: [],
    advanced: false,
  };
}

export function takeDown(state: CrapsState, seat: number, position: number): Transition<CrapsState> {
  const own = listSeatBets(state, seat);
  const bet = own.find((standing) => standing.position === position);
  if (!bet) throw new Refusal('NOTHING_TO_CANCEL', `You have no bet standing at position ${position}.`);
  const violation = validateTakeDown(bet);
  if (violation) throwRefusal(violation);

  const taken = [bet];
  const notTaken = (standing: typeof bet): boolean => !taken.includes(standing);
  // Odds go too, newest first, until the flat bets that stay can carry the rest.
  for (const odds of own.toReversed()) {
    if (FLAT_BEHIND[odds.kind] === bet.kind && getRemainingOdds(own.filter(notTaken), odds) < 0) taken.push(odds);
  }
  return {
    state: replaceBets(state, state.bets.filter(notTaken)),
    stakes: [],
    payouts: taken.map((refund) => ({ position: refund.position, returned: refund.stake, refunded: true })),
    advanced: false,
  };
}
