export * from './game.js';
export { getVideoPokerOdds } from './odds.js';
export type { VideoPokerHand } from './paytable.js';
export type { VideoPokerRules } from './rules.js';
export type { VideoPokerMove, VideoPokerState } from './state.js';
export type { VideoPokerOffer, VideoPokerView } from './view.js';
export { playVideoPokerScenario } from './scenario.js';
