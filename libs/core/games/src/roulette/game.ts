import { scaleAndRoundDown } from '#core/common';
import type { DrawGame } from '../shared/draw-game.js';
import { type Fraction, createFraction } from '../shared/odds.js';
import { createSelectionReturns } from '../shared/returns.js';
import { getPocketColour, type PocketColour, POCKETS, ROULETTE_SELECTIONS, type RouletteSelection } from './layout.js';
import { type RouletteRules, rouletteRulesSchema } from './rules.js';
import { findSelection } from './selection.js';

export interface RouletteOutcome {
  readonly pocket: number;
  readonly colour: PocketColour;
}

export const roulette: DrawGame<RouletteRules, RouletteOutcome> = {
  shape: 'draw',
  id: 'roulette',
  sharesRounds: true,
  workflow: 'rouletteRound',
  rulesSchema: rouletteRulesSchema,
  returns: createSelectionReturns((rules) =>
    listRouletteOdds(rules).map(({ name, returnToPlayer }) => [name, returnToPlayer]),
  ),
  parseSelection: (text) => findSelection(text).name,
  draw(_rules, source) {
    const pocket = source.nextInt(POCKETS);
    return { pocket, colour: getPocketColour(pocket) };
  },
  calculatePayout({ returns }, { pocket }, { selection, stake }) {
    const { kind, pockets } = findSelection(selection);
    return pockets.includes(pocket) ? scaleAndRoundDown(stake, returns[kind]) : 0;
  },
  describeOutcome: ({ pocket, colour }) => `${pocket} ${colour.toLowerCase()}`,
};

export interface SelectionOdds extends RouletteSelection {
  readonly multiple: number;
  readonly returnToPlayer: Fraction;
}

export function listRouletteOdds({ returns }: RouletteRules): SelectionOdds[] {
  return ROULETTE_SELECTIONS.map((selection) => {
    const multiple = returns[selection.kind];
    const returnToPlayer = createFraction(BigInt(multiple * selection.pockets.length), BigInt(POCKETS));
    return { ...selection, multiple, returnToPlayer };
  });
}
