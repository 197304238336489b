import { z } from 'zod';
import { stakeLimitFields, stakeLimitsInOrder, createWindowSchema } from '../shared/rules.js';
import { PAYTABLE, type PaytableSetting } from './paytable.js';

const returnFields = Object.fromEntries(
  PAYTABLE.map(({ setting, fullReturn }) => [setting, z.int().min(0).max(fullReturn).default(fullReturn)]),
) as Record<PaytableSetting, z.ZodDefault<z.ZodInt>>;

export const videoPokerRulesSchema = z
  .strictObject({
    ...stakeLimitFields,
    returns: z.strictObject(returnFields).prefault({}),
    turnTimeoutMs: createWindowSchema(600_000),
  })
  .check(stakeLimitsInOrder);

export type VideoPokerRules = z.output<typeof videoPokerRulesSchema>;
