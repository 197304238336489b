export * from './game.js';
export { calculateSlotsOdds, type SlotsOdds } from './odds.js';
export type { Paytable, SlotSymbol } from './paytable.js';
export type { SlotsRules } from './rules.js';
export { playSlotsScenario } from './scenario.js';
