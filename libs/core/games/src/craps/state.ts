import type { CrapsSelection } from './layout.js';
import type { Dice } from './terms.js';

export interface StandingBet extends CrapsSelection {
  readonly position: number;
  readonly seat: number;
  readonly stake: number;
}

export type CrapsRollEvent = 'NATURAL' | 'CRAPS' | 'POINT_SET' | 'POINT_MADE' | 'SEVEN_OUT' | 'POINT_STANDS';

export interface CrapsRoll {
  readonly dice: Dice;
  readonly total: number;
  readonly event: CrapsRollEvent;
}

export interface CrapsState {
  readonly isPrivate: boolean;
  readonly isOver: boolean;
  /** Null on a come-out. */
  readonly point: number | null;
  /** Oldest first. */
  readonly bets: readonly StandingBet[];
  /** The latest few, oldest first. A round has no maximum length, and its receipt lists every roll. */
  readonly rolls: readonly CrapsRoll[];
  readonly rollCount: number;
  readonly nextPosition: number;
  /** Only when a receipt is replayed, which leaves out the other seats' bets. */
  readonly hasUnseenBets?: boolean;
}

export function listSeatBets({ bets }: CrapsState, seat: number): StandingBet[] {
  return bets.filter((bet) => bet.seat === seat);
}

/** The state with only these bets left. With none, the round is over. */
export function replaceBets(state: CrapsState, bets: readonly StandingBet[]): CrapsState {
  return bets.length > 0 || state.hasUnseenBets ? { ...state, bets } : { ...state, bets, isOver: true, point: null };
}
