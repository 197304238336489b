import { z } from 'zod';
import type { Card } from '../shared/cards.js';
import type { HandCategory } from '../shared/poker-hands.js';

export const holdemMoveSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal(['fold', 'check', 'call']) }),
  /** Bets, or raises, so that the seat's whole bet on this street is `to`. */
  z.strictObject({ type: z.literal('raise'), to: z.int() }),
]);

export type HoldemMove = z.output<typeof holdemMoveSchema>;

export type HoldemPhase = 'WAITING' | 'PREFLOP' | 'FLOP' | 'TURN' | 'RIVER' | 'OVER';

/** One entry of the betting history. All of it is public. */
export interface HoldemEvent {
  readonly street: HoldemPhase;
  readonly seat: number;
  readonly type: 'SMALL_BLIND' | 'BIG_BLIND' | 'FOLD' | 'CHECK' | 'CALL' | 'BET' | 'RAISE';
  /** The chips that this added. */
  readonly chips: number;
  /** The seat's whole bet on the street afterwards. */
  readonly to: number;
  readonly isAllIn: boolean;
  readonly cause: 'PLAYER' | 'RULE' | 'TIMEOUT' | 'LEAVE';
}

export interface HoldemPot {
  readonly chips: number;
  readonly eligibleSeats: readonly number[];
  readonly winners: readonly { readonly seat: number; readonly chips: number }[];
}

export interface Player {
  readonly seat: number;
  readonly startingStack: number;
  hole: readonly Card[];
  /** Over the whole hand. Once it is over, less the uncalled chips. */
  putIn: number;
  /** On this street. */
  bet: number;
  /** The price of the street when this player last acted on it. */
  actedAt: number | null;
  hasFolded: boolean;
  uncalled: number;
  won: number;
  /** Set only by a showdown. */
  shown: HandCategory | null;
}

/** The fields that are not read-only change only on a step's own copy: see `cloneState`. */
export interface HoldemState {
  phase: HoldemPhase;
  /** In dealing order, so the button is last. */
  players: readonly Player[];
  board: readonly Card[];
  dealt: readonly number[];
  turn: number | null;
  /** The bet that a player must match to stay in on this street. */
  price: number;
  /** The size of this street's last full bet or raise. */
  fullRaise: number;
  events: readonly HoldemEvent[];
  pots: readonly HoldemPot[];
}

export function cloneState(state: HoldemState): HoldemState {
  return { ...state, players: state.players.map((player) => ({ ...player })) };
}

export function getStack({ startingStack, putIn, won }: Player): number {
  return startingStack - putIn + won;
}

export function isLive(player: Player): boolean {
  return !player.hasFolded;
}

/** Neither folded nor all in. */
export function canAct(player: Player): boolean {
  return isLive(player) && player.putIn < player.startingStack;
}
