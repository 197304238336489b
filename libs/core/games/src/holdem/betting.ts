import { getCallAmount } from './offer.js';
import { canAct, type HoldemEvent, type HoldemMove, type HoldemState, isLive, type Player, getStack } from './state.js';

/** Moves the chips, if any, from the player's stack and appends an event to the betting history. */
export function recordEvent(
  hand: HoldemState,
  player: Player,
  type: HoldemEvent['type'],
  chips: number,
  cause: HoldemEvent['cause'],
): void {
  player.bet += chips;
  player.putIn += chips;
  const isAllIn = getStack(player) === 0;
  hand.events = [
    ...hand.events,
    { street: hand.phase, seat: player.seat, type, chips, to: player.bet, isAllIn, cause },
  ];
}

/** The move must be legal. */
export function applyMove(hand: HoldemState, player: Player, move: HoldemMove, cause: HoldemEvent['cause']): void {
  switch (move.type) {
    case 'fold':
      player.hasFolded = true;
      recordEvent(hand, player, 'FOLD', 0, cause);
      break;
    case 'check':
      recordEvent(hand, player, 'CHECK', 0, cause);
      break;
    case 'call':
      recordEvent(hand, player, 'CALL', getCallAmount(hand, player), cause);
      break;
    case 'raise':
      recordEvent(hand, player, hand.price === 0 ? 'BET' : 'RAISE', move.to - player.bet, cause);
      hand.fullRaise = Math.max(hand.fullRaise, move.to - hand.price);
      hand.price = move.to;
  }
  player.actedAt = hand.price;
}

function hasDecision({ players, price }: HoldemState, player: Player): boolean {
  if (!canAct(player) || (player.actedAt !== null && player.bet === price)) return false;
  // With nobody left to bet against, only a live bet that is still unmatched needs a decision.
  return players.some((other) => other !== player && isLive(other) && (canAct(other) || other.bet > player.bet));
}

/** The first seat with a decision to make, going clockwise from index `from` in the dealing order. */
export function findNextTurn(hand: HoldemState, from: number): number | null {
  const player =
    hand.players.find((candidate, index) => index >= from && hasDecision(hand, candidate)) ??
    hand.players.find((candidate) => hasDecision(hand, candidate));
  return player?.seat ?? null;
}
