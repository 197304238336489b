export * from './game.js';
export {
  CRAPS_BET_KINDS,
  CRAPS_SELECTIONS,
  type CrapsBetKind,
  type CrapsSelection,
  findCrapsSelection,
} from './layout.js';
export * from './odds.js';
export type { CrapsRules } from './rules.js';
export type { CrapsRoll, CrapsRollEvent, CrapsState } from './state.js';
export type { CrapsPayout } from './terms.js';
export type { CrapsBetView, CrapsOffer, CrapsPhase, CrapsView } from './view.js';
export { playCrapsScenario } from './scenario.js';
