import { z } from 'zod';
import { createPaceFields } from '../shared/pace.js';
import { stakeLimitFields, stakeLimitsInOrder } from '../shared/rules.js';
import { HIGHEST_RETURN_PERCENT, exceedsMaxReturn } from './odds.js';
import { REEL_STOPS, type Paytable } from './paytable.js';

const multipleSchema = z.number().min(0).max(100_000).multipleOf(0.01);

const symbolSchema = z.strictObject({
  name: z.string().regex(/^[a-z][a-z0-9_]{0,19}$/, 'must be a short lower-case word'),
  weight: z.int().min(1).max(REEL_STOPS),
  fruit: z.boolean().default(false),
  fourAlike: multipleSchema,
  threeAlike: multipleSchema,
});

const STANDARD_SYMBOLS = [
  { name: 'cherry', weight: 35, fruit: true, fourAlike: 1, threeAlike: 1 },
  { name: 'apple', weight: 25, fruit: true, fourAlike: 1, threeAlike: 1 },
  { name: 'banana', weight: 18, fruit: true, fourAlike: 1, threeAlike: 1 },
  { name: 'peach', weight: 12, fruit: true, fourAlike: 1, threeAlike: 1 },
  { name: 'diamond', weight: 8, fruit: false, fourAlike: 100, threeAlike: 15 },
  { name: 'seven', weight: 2, fruit: false, fourAlike: 500, threeAlike: 50 },
];

const paytableSchema: z.ZodType<Paytable, object> = z
  .strictObject({
    symbols: z
      .array(symbolSchema)
      .min(2)
      .max(10)
      .refine((symbols) => new Set(symbols.map(({ name }) => name)).size === symbols.length, 'names must differ')
      .refine(
        (symbols) => symbols.reduce((sum, { weight }) => sum + weight, 0) === REEL_STOPS,
        `weights must add up to ${REEL_STOPS}`,
      )
      .default(STANDARD_SYMBOLS),
    twoPairs: multipleSchema.default(1.25),
    onePair: multipleSchema.default(1),
    fourFruits: multipleSchema.default(1),
  })
  .refine((paytable) => !exceedsMaxReturn(paytable), {
    error: `must not return more than ${HIGHEST_RETURN_PERCENT}% to the player`,
    when: ({ issues }) => issues.length === 0,
  });

const paceSchema = z.strictObject(
  createPaceFields({ bettingWindowMs: 10_000, resultWindowMs: 5_000, renewalWindowMs: 5_000, maxPlayers: 20 }),
);

export const slotsRulesSchema = z
  .strictObject({
    ...stakeLimitFields,
    paytable: paytableSchema.prefault({}),
    /** Null makes the game instant. */
    pace: paceSchema.nullable().prefault({}),
  })
  .check(stakeLimitsInOrder);

export type SlotsRules = z.output<typeof slotsRulesSchema>;
