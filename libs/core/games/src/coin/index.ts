import { z } from 'zod';
import { quoteText, Refusal, scaleAndRoundDown, type StakeLimits } from '#core/common';
import type { DrawGame } from '../shared/draw-game.js';
import { type Fraction, createFraction } from '../shared/odds.js';
import { createFixedReturns } from '../shared/returns.js';
import { stakeLimitFields, stakeLimitsInOrder } from '../shared/rules.js';

export type CoinSide = 'HEADS' | 'TAILS';

export interface CoinOutcome {
  readonly side: CoinSide;
}

const SIDES = 2;
const RIGHT_CALL_MULTIPLE = 2;

export const COIN_RETURN_TO_PLAYER: Fraction = createFraction(BigInt(RIGHT_CALL_MULTIPLE), BigInt(SIDES));

export const coin: DrawGame<StakeLimits, CoinOutcome> = {
  shape: 'draw',
  id: 'coin',
  sharesRounds: false,
  rulesSchema: z.strictObject(stakeLimitFields).check(stakeLimitsInOrder),
  returns: createFixedReturns('every bet', COIN_RETURN_TO_PLAYER),
  parseSelection(text) {
    const side = text.trim().toLowerCase();
    if (side === 'heads' || side === 'tails') return side;
    throw new Refusal('INVALID_SELECTION', `A coin has heads and tails, not ${quoteText(text)}.`);
  },
  draw: (_rules, source) => ({ side: source.nextInt(SIDES) === 0 ? 'HEADS' : 'TAILS' }),
  calculatePayout: (_rules, { side }, { selection, stake }) =>
    side.toLowerCase() === selection ? scaleAndRoundDown(stake, RIGHT_CALL_MULTIPLE) : 0,
  describeOutcome: ({ side }) => side.toLowerCase(),
};
