import { z } from 'zod';
import { stakeLimitFields, stakeLimitsInOrder, createWindowSchema } from '../shared/rules.js';

/** Rules that no room can change, because the published edge depends on it. */
export const BLACKJACK_FIXED_RULES = {
  decks: 6,
  dealerStandsOn: 17,
  maxHands: 4,
  /** Payouts as multiples of the stake. */
  returns: { BLACKJACK: 2.5, WIN: 2, PUSH: 1, SURRENDER: 0.5, LOSE: 0, BUST: 0 },
  insuranceReturn: 3,
  /** Under basic strategy, at stakes that lose nothing to rounding. */
  houseEdgePercent: 0.333,
  houseEdgeWithoutSurrenderPercent: 0.406,
} as const;

export const blackjackRulesSchema = z
  .strictObject({
    ...stakeLimitFields,
    seats: z.int().min(1).max(7).default(7),
    bettingWindowMs: createWindowSchema(15_000),
    turnTimeoutMs: createWindowSchema(30_000),
    privateTurnTimeoutMs: createWindowSchema(600_000),
  })
  .check(stakeLimitsInOrder);

export type BlackjackRules = z.output<typeof blackjackRulesSchema>;
