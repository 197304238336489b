import { checkStake, Refusal } from '#core/common';
import type { DrawSource } from '#core/fairness';
import type { Action, Transition } from '../shared/table-game.js';
import { dealRound, offerInsuranceFrom, playFrom } from './dealer.js';
import { getInsuranceCost } from './hand.js';
import { type BlackjackMove, type Decision, validateMove } from './moves.js';
import type { BlackjackRules } from './rules.js';
import { type BlackjackState, findHandToAct } from './state.js';
import { Table } from './table.js';

export function applyAction(
  rules: BlackjackRules,
  state: BlackjackState,
  action: Action<BlackjackMove>,
  source: DrawSource,
): Transition<BlackjackState> {
  const table = new Table(state, source);
  if (action.kind === 'move') {
    const { seat, move } = action;
    const violation = validateMove(state, seat, move.type);
    if (violation) throw new Refusal(...violation);
    if (move.type === 'bet') placeBet(rules, table, seat, move.stake);
    else if (move.type === 'take_down') takeDown(table, seat);
    else applyDecision(table, move.type);
    return table.toTransition(table.dealer.length > 0);
  }
  if (state.phase === 'OVER') return table.toTransition(false);
  if (action.kind === 'leave') {
    leaveSeat(table, action.seat);
    // Leaving out of turn must not restart the timeout of the player on turn.
    if (findHandToAct(state)?.seat !== action.seat) return table.toTransition(false);
  }
  if (state.phase === 'BETTING') dealRound(table);
  else applyDecision(table, state.phase === 'INSURANCE' ? 'decline' : 'stand');
  return table.toTransition(true);
}

function placeBet(rules: BlackjackRules, table: Table, seat: number, stake: number): void {
  checkStake(stake, rules);
  table.addHand(table.hands.filter((hand) => hand.seat < seat).length, seat, stake);
  if (table.isPrivate) dealRound(table);
}

function takeDown(table: Table, seat: number): void {
  const index = table.hands.findIndex((hand) => hand.seat === seat);
  if (index < 0) return;
  const { positions, stake } = table.getHand(index);
  for (const position of positions) table.addPayout(position, stake, true);
  table.hands.splice(index, 1);
  if (table.hands.length === 0) table.phase = 'OVER';
}

function leaveSeat(table: Table, seat: number): void {
  if (table.phase === 'BETTING') takeDown(table, seat);
  table.hands.forEach((hand, index) => {
    if (hand.seat === seat) table.updateHand(index, { isAbandoned: true });
  });
}

function applyDecision(table: Table, decision: Decision): void {
  const { turn } = table;
  const hand = table.getHand();
  switch (decision) {
    case 'insure': {
      const stake = getInsuranceCost(hand);
      const position = table.addStake(hand.seat, 'insurance', stake);
      table.updateHand(turn, { insurance: { position, stake, returned: null } });
      offerInsuranceFrom(table, turn + 1);
      return;
    }
    case 'decline':
      offerInsuranceFrom(table, turn + 1);
      return;
    case 'stand':
      playFrom(table, turn + 1);
      return;
    case 'hit':
      table.dealTo(turn);
      break;
    case 'double':
      table.updateHand(turn, { positions: [...hand.positions, table.addStake(hand.seat, 'double', hand.stake)] });
      table.dealTo(turn);
      break;
    case 'split':
      table.updateHand(turn, { cards: hand.cards.slice(0, 1), isSplit: true });
      table.addHand(turn + 1, hand.seat, hand.stake, hand.cards.slice(1));
      break;
    case 'surrender':
      table.settleHand(turn, 'SURRENDER');
  }
  playFrom(table, turn);
}
