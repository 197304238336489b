import { Refusal } from '#core/common';
import { type HoldemMove, type HoldemState, isLive, type Player, getStack } from './state.js';

export interface HoldemOffer {
  readonly moves: readonly Uppercase<HoldemMove['type']>[];
  /** The chips that a call adds; 0 when the player may check. */
  readonly toCall: number;
  /** The minimum and maximum that the player may bet or raise to. Null if they may not. */
  readonly minRaiseTo: number | null;
  readonly maxRaiseTo: number | null;
}

const MOVES = [
  ['fold', 'FOLD'],
  ['check', 'CHECK'],
  ['call', 'CALL'],
  ['raise', 'RAISE'],
] as const;

function getAllInBet(player: Player): number {
  return player.bet + getStack(player);
}

export function getCallAmount(state: HoldemState, player: Player): number {
  return Math.min(state.price, getAllInBet(player)) - player.bet;
}

function getMinRaise(state: HoldemState, player: Player): number {
  return Math.min(state.price + state.fullRaise, getAllInBet(player));
}

/** The only legality check: why the player whose turn it is may not make this kind of move, or null if they may. */
function validateMove(state: HoldemState, player: Player, type: HoldemMove['type']): string | null {
  const { price, fullRaise, players } = state;
  switch (type) {
    case 'fold':
      return null;
    case 'check':
      return player.bet < price
        ? `You cannot check against a bet: it is ${getCallAmount(state, player)} to call.`
        : null;
    case 'call':
      return player.bet < price ? null : 'There is no bet to call. Check instead.';
    case 'raise':
      if (getAllInBet(player) <= price) return 'You cannot raise: a call already takes your whole stack.';
      if (player.actedAt !== null && price - player.actedAt < fullRaise) {
        return 'You cannot raise: there has been less than a full raise since you last acted.';
      }
      return players.some((other) => other !== player && isLive(other) && getAllInBet(other) > price)
        ? null
        : 'You cannot raise: nobody left in the hand has the chips to call more.';
  }
}

export function getOffer(state: HoldemState, player: Player): HoldemOffer {
  const moves = MOVES.filter(([type]) => validateMove(state, player, type) === null).map(([, name]) => name);
  const canRaise = moves.includes('RAISE');
  return {
    moves,
    toCall: getCallAmount(state, player),
    minRaiseTo: canRaise ? getMinRaise(state, player) : null,
    maxRaiseTo: canRaise ? getAllInBet(player) : null,
  };
}

/** Refuses a move that is not on offer. Returns the player who makes it. */
export function checkMove(state: HoldemState, seat: number, move: HoldemMove): Player {
  if (state.phase === 'WAITING') throw new Refusal('NOT_ON_OFFER', 'The cards have not been dealt yet.');
  if (state.turn === null) throw new Refusal('NOT_ON_OFFER', 'The hand is over.');
  const player = state.players.find((candidate) => candidate.seat === seat);
  if (!player) throw new Refusal('NOT_YOUR_TURN', 'You were not dealt into this hand.');
  if (seat !== state.turn) throw new Refusal('NOT_YOUR_TURN', `It is the turn of seat ${state.turn}.`);

  const violation = validateMove(state, player, move.type);
  if (violation !== null) throw new Refusal('NOT_ON_OFFER', violation);
  if (move.type !== 'raise') return player;
  const [minRaise, maxRaise] = [getMinRaise(state, player), getAllInBet(player)];
  if (move.to < minRaise) throw new Refusal('STAKE_OUT_OF_RANGE', `The least raise is to ${minRaise}, not ${move.to}.`);
  if (move.to > maxRaise)
    throw new Refusal('STAKE_OUT_OF_RANGE', `Your stack covers a raise to ${maxRaise}, not ${move.to}.`);
  return player;
}
