import { assert, assertDefined } from '#core/common';
import type { DrawSource } from '#core/fairness';
import { createFraction } from '../shared/odds.js';
import { createFixedReturns } from '../shared/returns.js';
import type { RoundSetup, Transition, TableGame } from '../shared/table-game.js';
import { applyMove } from './betting.js';
import { advanceHand, startHand } from './dealer.js';
import { checkMove, getCallAmount } from './offer.js';
import { MIN_PLAYERS, type HoldemRules, holdemRulesSchema } from './rules.js';
import { canAct, cloneState, type HoldemMove, holdemMoveSchema, type HoldemState, type Player } from './state.js';
import { describeHand, type HoldemView, getPlayerView } from './view.js';

function createPlayer({ seat, chips }: RoundSetup['stacks'][number]): Player {
  assert(chips > 0, 'a seat that is dealt in has chips');
  return {
    seat,
    startingStack: chips,
    hole: [],
    putIn: 0,
    bet: 0,
    actedAt: null,
    hasFolded: false,
    uncalled: 0,
    won: 0,
    shown: null,
  };
}

function leaveSeat(rules: HoldemRules, hand: HoldemState, seat: number, source: DrawSource): void {
  if (hand.phase === 'WAITING') {
    hand.players = hand.players.filter((player) => player.seat !== seat);
    return;
  }
  const player = hand.players.find((candidate) => candidate.seat === seat);
  if (!player || !canAct(player)) return;
  applyMove(hand, player, { type: 'fold' }, 'LEAVE');
  // From the seat on turn itself, which keeps its turn if it still has a decision to make.
  advanceHand(rules, hand, getTurnIndex(hand), source);
}

function getTurnIndex({ players, turn }: HoldemState): number {
  return players.findIndex(({ seat }) => seat === turn);
}

function takeTurn(rules: HoldemRules, hand: HoldemState, seat: number, move: HoldemMove, source: DrawSource): void {
  applyMove(hand, checkMove(hand, seat, move), move, 'PLAYER');
  advanceHand(rules, hand, getTurnIndex(hand) + 1, source);
}

function timeOut(rules: HoldemRules, hand: HoldemState, source: DrawSource): void {
  if (hand.phase === 'WAITING') {
    if (hand.players.length >= MIN_PLAYERS) startHand(rules, hand, source);
    else hand.phase = 'OVER';
    return;
  }
  const player = assertDefined(hand.players[getTurnIndex(hand)], () => `player for turn=${String(hand.turn)}`);
  applyMove(hand, player, { type: getCallAmount(hand, player) > 0 ? 'fold' : 'check' }, 'TIMEOUT');
  advanceHand(rules, hand, getTurnIndex(hand) + 1, source);
}

/** Chips move only as the hand ends, so a hand that is voided has moved none. */
function createFinalTransition(state: HoldemState): Transition<HoldemState> {
  const bettors = state.players.filter(({ putIn }) => putIn > 0);
  return {
    state,
    stakes: bettors.map(({ seat, putIn }, position) => ({ position, seat, selection: 'pot', stake: putIn })),
    payouts: bettors.map(({ won }, position) => ({ position, returned: won, refunded: false })),
    advanced: true,
  };
}

export const holdem: TableGame<HoldemRules, HoldemState, HoldemMove, HoldemView> = {
  shape: 'table',
  id: 'holdem',
  rulesSchema: holdemRulesSchema,
  moveSchema: holdemMoveSchema,
  returns: createFixedReturns('all players together', createFraction(1n, 1n)),
  getSeatingRules: ({ seats, minBuyIn, maxBuyIn, sitOutLimitMs }) => ({
    seats,
    allowsShared: true,
    allowsPrivate: false,
    buyIn: { min: minBuyIn, max: maxBuyIn, sitOutLimitMs },
  }),
  createState: (_rules, { stacks }) => ({
    phase: 'WAITING',
    players: stacks.map(createPlayer),
    board: [],
    dealt: [],
    turn: null,
    price: 0,
    fullRaise: 0,
    events: [],
    pots: [],
  }),

  applyAction(rules, state, action, source) {
    if (state.phase === 'OVER' && action.kind !== 'move') return { state, stakes: [], payouts: [], advanced: false };
    const hand = cloneState(state);
    if (action.kind === 'move') takeTurn(rules, hand, action.seat, action.move, source);
    else if (action.kind === 'leave') leaveSeat(rules, hand, action.seat, source);
    else timeOut(rules, hand, source);
    if (hand.phase === 'OVER') return createFinalTransition(hand);
    // A departure out of turn must not restart the timeout of the seat on turn.
    return { state: hand, stakes: [], payouts: [], advanced: hand.turn !== state.turn || hand.phase !== state.phase };
  },

  getPendingTurn(rules, { phase, turn }) {
    if (phase === 'OVER') return null;
    return { seat: turn, timeoutMs: phase === 'WAITING' ? rules.dealWindowMs : rules.turnTimeoutMs };
  },
  getPlayerView,
  describeResult: describeHand,
};
