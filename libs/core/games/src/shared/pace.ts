import { z } from 'zod';
import { createWindowSchema } from './rules.js';

export interface Pace {
  readonly bettingWindowMs: number;
  readonly resultWindowMs: number;
  readonly renewalWindowMs: number;
  readonly maxPlayers: number;
  /** The bets that a shared round accepts, cancelled ones included. */
  readonly maxEntries?: number;
}

type CommonPace = Omit<Pace, 'maxEntries'>;

export function createPaceFields(defaults: CommonPace): Record<keyof CommonPace, z.ZodDefault<z.ZodInt>> {
  return {
    bettingWindowMs: createWindowSchema(defaults.bettingWindowMs),
    resultWindowMs: createWindowSchema(defaults.resultWindowMs),
    renewalWindowMs: createWindowSchema(defaults.renewalWindowMs),
    maxPlayers: z.int().min(1).max(100_000).default(defaults.maxPlayers),
  };
}
