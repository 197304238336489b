export * from './game.js';
export { getBlackjackCardValue } from './hand.js';
export type { BlackjackMove } from './moves.js';
export { BLACKJACK_FIXED_RULES, type BlackjackRules } from './rules.js';
export type { BlackjackPhase, BlackjackResult, BlackjackState } from './state.js';
export type {
  BlackjackCardsView,
  BlackjackHandView,
  BlackjackMoveName,
  BlackjackOffer,
  BlackjackView,
} from './view.js';
export { playBlackjackScenario } from './scenario.js';
