export * from './game.js';
export { getPocketColour, type PocketColour, ROULETTE_SELECTIONS, type RouletteSelection } from './layout.js';
export type { RouletteRules } from './rules.js';
export { playRouletteScenario } from './scenario.js';
