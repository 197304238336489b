import { atPercent } from '../shared/returns.js';
import type { TableGame } from '../shared/table-game.js';
import { applyAction } from './act.js';
import { type BlackjackMove, blackjackMoveSchema } from './moves.js';
import { BLACKJACK_FIXED_RULES, type BlackjackRules, blackjackRulesSchema } from './rules.js';
import { type BlackjackState, findHandToAct } from './state.js';
import { type BlackjackView, describeResult, getPlayerView } from './view.js';

const RETURN_PERCENT = 100 - BLACKJACK_FIXED_RULES.houseEdgePercent;

export const blackjack: TableGame<BlackjackRules, BlackjackState, BlackjackMove, BlackjackView> = {
  shape: 'table',
  id: 'blackjack',
  rulesSchema: blackjackRulesSchema,
  moveSchema: blackjackMoveSchema,
  returns: {
    summary: () => [['basic strategy, to three decimals', RETURN_PERCENT]],
    // The edge is stated per opening bet, and covers the doubles and splits that follow.
    expectation: () => atPercent((selection) => (selection === 'hand' ? RETURN_PERCENT : 100)),
  },
  getSeatingRules: ({ seats }) => ({ seats, allowsShared: true, allowsPrivate: true, buyIn: null }),
  createState: (_rules, { isPrivate }) => ({
    isPrivate,
    phase: 'BETTING',
    hands: [],
    turn: 0,
    dealer: [],
    dealt: [],
    nextPosition: 0,
  }),
  applyAction,
  getPendingTurn(rules, state) {
    if (state.phase === 'OVER') return null;
    const seat = findHandToAct(state)?.seat ?? null;
    if (state.isPrivate) return { seat, timeoutMs: rules.privateTurnTimeoutMs };
    return { seat, timeoutMs: seat === null ? rules.bettingWindowMs : rules.turnTimeoutMs };
  },
  getPlayerView,
  describeResult,
};
