import { z } from 'zod';
import { createPaceFields } from '../shared/pace.js';
import { stakeLimitFields, stakeLimitsInOrder } from '../shared/rules.js';
import { FULL_RETURNS, type SelectionKind } from './layout.js';

const returnFields = Object.fromEntries(
  Object.entries(FULL_RETURNS).map(([kind, full]) => [kind, z.int().min(1).max(full).default(full)]),
) as Record<SelectionKind, z.ZodDefault<z.ZodInt>>;

const paceSchema = z.strictObject({
  ...createPaceFields({ bettingWindowMs: 45_000, resultWindowMs: 10_000, renewalWindowMs: 5_000, maxPlayers: 20 }),
  maxEntries: z.int().min(1).max(1_000_000).default(1_000),
});

export const rouletteRulesSchema = z
  .strictObject({
    ...stakeLimitFields,
    returns: z.strictObject(returnFields).prefault({}),
    /** Null makes the game instant. */
    pace: paceSchema.nullable().prefault({}),
  })
  .check(stakeLimitsInOrder);

export type RouletteRules = z.output<typeof rouletteRulesSchema>;
