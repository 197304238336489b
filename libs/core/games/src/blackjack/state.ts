import type { Card } from '../shared/cards.js';
import type { BLACKJACK_FIXED_RULES } from './rules.js';

export type BlackjackPhase = 'BETTING' | 'INSURANCE' | 'PLAYING' | 'OVER';
export type BlackjackResult = keyof typeof BLACKJACK_FIXED_RULES.returns;

export interface Insurance {
  readonly position: number;
  readonly stake: number;
  /** Null until the dealer has peeked. */
  readonly returned: number | null;
}

export interface Hand {
  readonly seat: number;
  readonly stake: number;
  /** The hand's own bet, then its double. Each is of `stake`. */
  readonly positions: readonly number[];
  readonly cards: readonly Card[];
  readonly isSplit: boolean;
  readonly insurance: Insurance | null;
  /** Set when the hand is paid. */
  readonly result: BlackjackResult | null;
  /** Its player has left, so it waits for no decision. */
  readonly isAbandoned: boolean;
}

export interface BlackjackState {
  readonly isPrivate: boolean;
  readonly phase: BlackjackPhase;
  /** In playing order: by seat, with a split hand right after the one that it came from. */
  readonly hands: readonly Hand[];
  /** The index of the hand that is to decide, during insurance and play. */
  readonly turn: number;
  /** The second card is face down until the round is over. */
  readonly dealer: readonly Card[];
  /** Secret, since it reveals the face-down card. */
  readonly dealt: readonly number[];
  readonly nextPosition: number;
}

export function findHandToAct({ phase, hands, turn }: BlackjackState): Hand | undefined {
  return phase === 'INSURANCE' || phase === 'PLAYING' ? hands[turn] : undefined;
}
