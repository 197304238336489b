import { z } from 'zod';
import { createStakeSchema, createWindowSchema } from '../shared/rules.js';

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 9;

export const holdemRulesSchema = z
  .strictObject({
    seats: z.int().min(MIN_PLAYERS).max(MAX_PLAYERS).default(MAX_PLAYERS),
    smallBlind: createStakeSchema(1),
    bigBlind: createStakeSchema(2),
    minBuyIn: createStakeSchema(40),
    maxBuyIn: createStakeSchema(200),
    /** The pause before each deal, in which players read the last result, top up and send fresh seeds. */
    dealWindowMs: createWindowSchema(5_000),
    turnTimeoutMs: createWindowSchema(30_000),
    sitOutLimitMs: createWindowSchema(300_000),
  })
  .refine((rules) => rules.smallBlind <= rules.bigBlind, { path: ['bigBlind'], error: 'must not be below smallBlind' })
  .refine((rules) => rules.bigBlind <= rules.minBuyIn, { path: ['minBuyIn'], error: 'must not be below bigBlind' })
  .refine((rules) => rules.minBuyIn <= rules.maxBuyIn, { path: ['maxBuyIn'], error: 'must not be below minBuyIn' });

export type HoldemRules = z.output<typeof holdemRulesSchema>;
