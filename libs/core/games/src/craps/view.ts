import type { StakeLimits } from '#core/common';
import type { Viewer } from '../shared/table-game.js';
import { CRAPS_SELECTIONS, type CrapsSelection } from './layout.js';
import { getStakeAllowance, validateRoll, validateTakeDown } from './offers.js';
import { isWorking } from './roll.js';
import type { CrapsRules } from './rules.js';
import { listSeatBets, type CrapsRoll, type CrapsState, type StandingBet } from './state.js';

export type CrapsPhase = 'COME_OUT' | 'POINT' | 'OVER';

export interface CrapsOffer extends CrapsSelection, StakeLimits {}

export interface CrapsBetView extends CrapsSelection {
  /** Identifies the bet in a take-down. */
  readonly position: number;
  readonly stake: number;
  /** False while it is off during a come-out. */
  readonly isWorking: boolean;
  readonly canTakeDown: boolean;
}

export interface CrapsView {
  readonly phase: CrapsPhase;
  readonly point: number | null;
  /** The latest 20, oldest first. */
  readonly rolls: readonly CrapsRoll[];
  readonly rollCount: number;
  /** The viewer's own. Other players' bets are private. */
  readonly bets: readonly CrapsBetView[];
  readonly offers: readonly CrapsOffer[];
  readonly canRoll: boolean;
}

function toBetView(state: CrapsState, bet: StandingBet): CrapsBetView {
  const { position, selection, kind, number, stake } = bet;
  const canTakeDown = validateTakeDown(bet) === null;
  return { position, selection, kind, number, stake, isWorking: isWorking(state, bet), canTakeDown };
}

function listOffers({ seat, available }: Viewer, rules: CrapsRules, state: CrapsState): CrapsOffer[] {
  return CRAPS_SELECTIONS.flatMap((chosen) => {
    const allowance = getStakeAllowance(rules, state, seat, chosen);
    if ('code' in allowance || available < allowance.minStake) return [];
    const { selection, kind, number, minStake, maxStake } = allowance;
    return [{ selection, kind, number, minStake, maxStake: Math.min(maxStake, available) }];
  });
}

export function getPlayerView(rules: CrapsRules, state: CrapsState, viewer: Viewer | null): CrapsView {
  const { isOver, point, rolls, rollCount } = state;
  const phase = point === null ? 'COME_OUT' : 'POINT';
  return {
    phase: isOver ? 'OVER' : phase,
    point,
    rolls,
    rollCount,
    bets: viewer ? listSeatBets(state, viewer.seat).map((bet) => toBetView(state, bet)) : [],
    offers: viewer ? listOffers(viewer, rules, state) : [],
    canRoll: viewer !== null && validateRoll(state, viewer.seat) === null,
  };
}

export function describeResult({ rolls, rollCount }: CrapsView): string {
  const last = rolls.at(-1);
  if (!last) return 'no roll';
  return `${last.dice.join('+')} on roll ${rollCount}: ${last.event.toLowerCase().replace('_', ' ')}`;
}
