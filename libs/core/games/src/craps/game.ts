import { z } from 'zod';
import type { DrawSource } from '#core/fairness';
import { getComplement } from '../shared/odds.js';
import { createSelectionReturns } from '../shared/returns.js';
import type { Transition, TableGame } from '../shared/table-game.js';
import { placeBet, throwRefusal, takeDown } from './bets.js';
import { listCrapsOdds } from './odds.js';
import { validateRoll } from './offers.js';
import { rollDice, rollUntilSettled } from './roll.js';
import { type CrapsRules, crapsRulesSchema } from './rules.js';
import { type CrapsState, replaceBets } from './state.js';
import { type CrapsView, describeResult, getPlayerView } from './view.js';

const moveSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('bet'), selection: z.string(), stake: z.number() }),
  z.strictObject({ type: z.literal('take_down'), position: z.int().min(0) }),
  z.strictObject({ type: z.literal('roll') }),
]);

export type CrapsMove = z.output<typeof moveSchema>;

function applyMove(
  rules: CrapsRules,
  state: CrapsState,
  seat: number,
  move: CrapsMove,
  source: DrawSource,
): Transition<CrapsState> {
  if (move.type === 'bet') return placeBet(rules, state, seat, move.selection, move.stake);
  if (move.type === 'take_down') return takeDown(state, seat, move.position);
  const violation = validateRoll(state, seat);
  return violation ? throwRefusal(violation) : rollDice(state, source);
}

export const craps: TableGame<CrapsRules, CrapsState, CrapsMove, CrapsView> = {
  shape: 'table',
  id: 'craps',
  rulesSchema: crapsRulesSchema,
  moveSchema,
  returns: createSelectionReturns(() =>
    listCrapsOdds().map(({ selection, houseEdge }) => [selection, getComplement(houseEdge)]),
  ),
  getSeatingRules: ({ seats }) => ({ seats, allowsShared: true, allowsPrivate: true, buyIn: null }),
  createState: (_rules, { isPrivate }) => ({
    isPrivate,
    isOver: false,
    point: null,
    bets: [],
    rolls: [],
    rollCount: 0,
    nextPosition: 0,
  }),
  applyAction(rules, state, action, source) {
    if (action.kind === 'move') return applyMove(rules, state, action.seat, action.move, source);
    if (action.kind === 'leave') {
      // The private table is empty, and a timeout per roll would reserve the chips for hours.
      return state.isPrivate ? rollUntilSettled(state, source) : { state, stakes: [], payouts: [], advanced: false };
    }
    if (state.bets.length > 0 || state.hasUnseenBets) return rollDice(state, source);
    return { state: replaceBets(state, []), stakes: [], payouts: [], advanced: !state.isOver };
  },
  getPendingTurn: (rules, { isOver, isPrivate }) =>
    isOver ? null : { seat: null, timeoutMs: isPrivate ? rules.privateRollTimeoutMs : rules.bettingWindowMs },
  getPlayerView,
  unseenBets: {
    add: (state) => ({ ...state, hasUnseenBets: true, nextPosition: state.nextPosition + 1 }),
    clear: (state) => (state.hasUnseenBets ? replaceBets({ ...state, hasUnseenBets: false }, state.bets) : state),
  },
  describeResult,
};
