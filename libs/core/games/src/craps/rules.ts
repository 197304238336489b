import { z } from 'zod';
import { stakeLimitFields, stakeLimitsInOrder, createWindowSchema } from '../shared/rules.js';

export const crapsRulesSchema = z
  .strictObject({
    ...stakeLimitFields,
    seats: z.int().min(1).max(20).default(12),
    /** The whole state is stored at every move, so it has to stay small. */
    maxBetsPerSeat: z.int().min(1).max(100).default(40),
    bettingWindowMs: createWindowSchema(15_000),
    privateRollTimeoutMs: createWindowSchema(600_000),
  })
  .check(stakeLimitsInOrder);

export type CrapsRules = z.output<typeof crapsRulesSchema>;
