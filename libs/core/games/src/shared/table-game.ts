import type { z } from 'zod';
import type { DrawSource } from '#core/fairness';
import type { Returns } from './returns.js';

/** Who is at the table when a round opens. Public, and part of the receipt. */
export interface RoundSetup {
  readonly isPrivate: boolean;
  /**
   * For a game with a buy-in: the seats dealt in, clockwise from the button's left and ending with the button.
   * Empty for other games, whose seats enter a round by betting.
   */
  readonly stacks: readonly { readonly seat: number; readonly chips: number }[];
}

export type Action<Move = unknown> =
  | { readonly kind: 'move'; readonly seat: number; readonly move: Move }
  /** The deadline passed: deal, roll, or play the turn out. */
  | { readonly kind: 'timeout' }
  /** The seat's player left the table in mid-round. */
  | { readonly kind: 'leave'; readonly seat: number };

/** A round numbers its bets from 0, in the order in which they were staked. */
export interface Stake {
  readonly position: number;
  readonly seat: number;
  readonly selection: string;
  readonly stake: number;
}

export interface Payout {
  readonly position: number;
  /** The payout, stake included. */
  readonly returned: number;
  /** Taken down rather than decided. */
  readonly refunded: boolean;
}

export interface Transition<State = unknown> {
  readonly state: State;
  /** Taken before `payouts`, which may settle them at once. */
  readonly stakes: readonly Stake[];
  readonly payouts: readonly Payout[];
  /** A deal, roll or turn happened: the table's revision moves on and a new deadline starts. */
  readonly advanced: boolean;
}

export interface PendingTurn {
  /** The seat whose turn it is; null while the table waits for bets or for the deal. */
  readonly seat: number | null;
  readonly timeoutMs: number;
}

export interface Viewer {
  readonly seat: number;
  /** The available chips in the viewer's wallet, which cap what is on offer. */
  readonly available: number;
}

export interface SeatingRules {
  readonly seats: number;
  readonly allowsShared: boolean;
  readonly allowsPrivate: boolean;
  /** Set where players play each other from stacks. Otherwise they play the house from their wallets. */
  readonly buyIn: { readonly min: number; readonly max: number; readonly sitOutLimitMs: number } | null;
}

/**
 * One round of a game with moves. State is plain JSON and is never changed in place.
 * The host keeps seats, clocks, seeds and chips; the game keeps the rules.
 */
export interface TableGame<Rules = unknown, State = unknown, Move = unknown, View = unknown> {
  readonly shape: 'table';
  readonly id: string;
  /** Parsing `{}` gives the default rules. */
  readonly rulesSchema: z.ZodType<Rules>;
  readonly moveSchema: z.ZodType<Move>;
  readonly returns: Returns<Rules>;
  getSeatingRules(rules: Rules): SeatingRules;
  /** The state before any bet or draw. */
  createState(rules: Rules, setup: RoundSetup): State;
  /** Throws a Refusal for a move that is not on offer, before drawing anything. */
  applyAction(rules: Rules, state: State, action: Action<Move>, source: DrawSource): Transition<State>;
  /** Null once the round is over, when every stake has had exactly one payout. */
  getPendingTurn(rules: Rules, state: State): PendingTurn | null;
  /** An allow-list of what this viewer may see and do. A null viewer is a spectator. */
  getPlayerView(rules: Rules, state: State, viewer: Viewer | null): View;
  /**
   * Set where a seat's bets are private. A receipt then says only that someone else bet: `add` stands in for such a
   * bet, keeping the round open, and `clear` says that none of them stands any more.
   */
  readonly unseenBets?: { add(state: State): State; clear(state: State): State };
  /** One line on how a finished round ended, from what a spectator saw. */
  describeResult(view: View): string;
}
