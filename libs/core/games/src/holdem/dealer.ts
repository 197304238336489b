import { assertDefined } from '#core/common';
import type { DrawSource } from '#core/fairness';
import { Shoe } from '../shared/cards.js';
import { findNextTurn, recordEvent } from './betting.js';
import type { HoldemRules } from './rules.js';
import { settleHand } from './settlement.js';
import { type HoldemPhase, type HoldemState, isLive } from './state.js';

interface Street {
  readonly phase: HoldemPhase;
  readonly cards: number;
}

const STREET_AFTER: Partial<Record<HoldemPhase, Street>> = {
  PREFLOP: { phase: 'FLOP', cards: 3 },
  FLOP: { phase: 'TURN', cards: 1 },
  TURN: { phase: 'RIVER', cards: 1 },
};

function postBlind(hand: HoldemState, index: number, type: 'SMALL_BLIND' | 'BIG_BLIND', blind: number): void {
  const player = assertDefined(hand.players[index], () => `player for the blind at index=${index}`);
  recordEvent(hand, player, type, Math.min(blind, player.startingStack), 'RULE');
}

function dealStreet(rules: HoldemRules, hand: HoldemState, street: Street, source: DrawSource): void {
  const shoe = new Shoe(1, hand.dealt, source);
  for (let card = 0; card < street.cards; card++) hand.board = [...hand.board, shoe.deal()];
  hand.dealt = shoe.dealt;
  hand.phase = street.phase;
  hand.price = 0;
  hand.fullRaise = rules.bigBlind;
  for (const player of hand.players) {
    player.bet = 0;
    player.actedAt = null;
  }
}

/** Advances the turn from index `from` in the dealing order, dealing streets until someone must act or the hand ends. */
export function advanceHand(rules: HoldemRules, hand: HoldemState, from: number, source: DrawSource): void {
  hand.turn = findNextTurn(hand, from);
  while (hand.turn === null) {
    const street = STREET_AFTER[hand.phase];
    if (!street || hand.players.filter(isLive).length === 1) {
      settleHand(hand);
      return;
    }
    dealStreet(rules, hand, street, source);
    hand.turn = findNextTurn(hand, 0);
  }
}

export function startHand(rules: HoldemRules, hand: HoldemState, source: DrawSource): void {
  hand.phase = 'PREFLOP';
  // Heads-up, the button posts the small blind.
  const [small, big] = hand.players.length === 2 ? [1, 0] : [0, 1];
  postBlind(hand, small, 'SMALL_BLIND', rules.smallBlind);
  postBlind(hand, big, 'BIG_BLIND', rules.bigBlind);
  hand.price = rules.bigBlind;
  hand.fullRaise = rules.bigBlind;

  const shoe = new Shoe(1, [], source);
  for (const player of [...hand.players, ...hand.players]) player.hole = [...player.hole, shoe.deal()];
  hand.dealt = shoe.dealt;
  advanceHand(rules, hand, big + 1, source);
}
