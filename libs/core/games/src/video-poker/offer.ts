import { Refusal } from '#core/common';
import type { VideoPokerMove, VideoPokerState } from './state.js';

/** The only legality check: why this seat may not make this kind of move now, or null if it may. */
export function validateMove(state: VideoPokerState, seat: number, type: VideoPokerMove['type']): Refusal | null {
  if (state.phase === 'OVER') return new Refusal('NOT_ON_OFFER', 'The hand is over.');
  if (state.phase === 'BETTING') {
    return type === 'bet' ? null : new Refusal('NOT_ON_OFFER', 'There are no cards to hold yet. Bet first.');
  }
  if (seat !== state.seat) return new Refusal('NOT_YOUR_TURN', 'The hand belongs to another seat.');
  return type === 'draw' ? null : new Refusal('NOT_ON_OFFER', 'A hand is in play. Draw before betting again.');
}
