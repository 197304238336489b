import { checkStake, scaleAndRoundDown } from '#core/common';
import type { DrawSource } from '#core/fairness';
import { Shoe } from '../shared/cards.js';
import { atPercent } from '../shared/returns.js';
import type { Transition, TableGame } from '../shared/table-game.js';
import { getBestPlayReturn } from './best-play.js';
import { getVideoPokerOdds } from './odds.js';
import { validateMove } from './offer.js';
import { classifyHand, PAYTABLE } from './paytable.js';
import { type VideoPokerRules, videoPokerRulesSchema } from './rules.js';
import { CARD_INDEXES, type VideoPokerMove, videoPokerMoveSchema, type VideoPokerState } from './state.js';
import { describeHand, type VideoPokerView, getPlayerView } from './view.js';

type HandTransition = Transition<VideoPokerState>;

function dealHand(state: VideoPokerState, seat: number, stake: number, source: DrawSource): HandTransition {
  const shoe = new Shoe(1, [], source);
  const cards = CARD_INDEXES.map(() => shoe.deal());
  return {
    state: { ...state, phase: 'HOLDING', seat, stake, firstCards: cards, cards, dealt: shoe.dealt },
    stakes: [{ position: 0, seat, selection: 'hand', stake }],
    payouts: [],
    advanced: true,
  };
}

function drawCards(
  rules: VideoPokerRules,
  state: VideoPokerState,
  hold: readonly number[],
  source: DrawSource,
): HandTransition {
  const shoe = new Shoe(1, state.dealt, source);
  const held = CARD_INDEXES.filter((index) => hold.includes(index));
  const cards = state.cards.map((card, index) => (held.includes(index) ? card : shoe.deal()));
  const made = classifyHand(cards);
  const line = PAYTABLE.find(({ hand }) => hand === made);
  const returned = line ? scaleAndRoundDown(state.stake, rules.returns[line.setting]) : 0;
  return {
    state: { ...state, phase: 'OVER', held, cards, dealt: shoe.dealt, returned },
    stakes: [],
    payouts: [{ position: 0, returned, refunded: false }],
    advanced: true,
  };
}

export const videoPoker: TableGame<VideoPokerRules, VideoPokerState, VideoPokerMove, VideoPokerView> = {
  shape: 'table',
  id: 'video_poker',
  rulesSchema: videoPokerRulesSchema,
  moveSchema: videoPokerMoveSchema,
  returns: {
    summary: (rules) => [['best play', getBestPlayReturn(rules)]],
    // The search for best play takes seconds, which is too long for each version of the rules.
    expectation(rules) {
      const { bestPlayReturnPercent } = getVideoPokerOdds(rules);
      return atPercent(() => bestPlayReturnPercent);
    },
  },
  getSeatingRules: () => ({ seats: 1, allowsShared: false, allowsPrivate: true, buyIn: null }),
  createState: () => ({
    phase: 'BETTING',
    seat: null,
    stake: 0,
    firstCards: [],
    held: [],
    cards: [],
    dealt: [],
    returned: null,
  }),

  applyAction(rules, state, action, source) {
    if (action.kind === 'move') {
      const { seat, move } = action;
      const violation = validateMove(state, seat, move.type);
      if (violation) throw violation;
      if (move.type === 'draw') return drawCards(rules, state, move.hold, source);
      checkStake(move.stake, rules);
      return dealHand(state, seat, move.stake, source);
    }
    const isStranger = action.kind === 'leave' && action.seat !== state.seat;
    if (isStranger || state.phase === 'OVER') return { state, stakes: [], payouts: [], advanced: false };
    if (state.phase === 'HOLDING') return drawCards(rules, state, CARD_INDEXES, source);
    return { state: { ...state, phase: 'OVER' }, stakes: [], payouts: [], advanced: true };
  },

  getPendingTurn: (rules, { phase, seat }) => (phase === 'OVER' ? null : { seat, timeoutMs: rules.turnTimeoutMs }),
  getPlayerView,
  describeResult: describeHand,
};
