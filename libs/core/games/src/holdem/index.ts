export * from './game.js';
export type { HoldemOffer } from './offer.js';
export type { HoldemRules } from './rules.js';
export type { HoldemEvent, HoldemMove, HoldemPhase, HoldemPot, HoldemState } from './state.js';
export type { HoldemPlayerView, HoldemView } from './view.js';
export { playHoldemScenario } from './scenario.js';
