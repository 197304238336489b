import { quoteText, Refusal } from '#core/common';
import type { DrawGame } from '../shared/draw-game.js';
import { REEL_STOPS, REELS, calculateReturned, getSymbol } from './paytable.js';
import { returns } from './returns.js';
import { type SlotsRules, slotsRulesSchema } from './rules.js';

/** The only selection that a slot machine has. */
export const SPIN = 'spin';

export interface SlotsOutcome {
  readonly reels: readonly string[];
}

export const slots: DrawGame<SlotsRules, SlotsOutcome> = {
  shape: 'draw',
  id: 'slots',
  sharesRounds: false,
  workflow: 'slotSpin',
  rulesSchema: slotsRulesSchema,
  returns,
  parseSelection(text) {
    if (text === SPIN) return SPIN;
    throw new Refusal('INVALID_SELECTION', `Slots have one selection, "${SPIN}", not ${quoteText(text)}.`);
  },
  draw: ({ paytable }, source) => ({
    reels: Array.from({ length: REELS }, () => getSymbol(paytable, source.nextInt(REEL_STOPS)).name),
  }),
  calculatePayout: ({ paytable }, { reels }, { stake }) => calculateReturned(paytable, reels, stake),
  describeOutcome: ({ reels }) => reels.join(' '),
};
