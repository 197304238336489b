import { z } from 'zod';
import type { StakeLimits } from '#core/common';

/** Low enough that no payout multiple can leave the range of exact integers. */
const MAX_STAKE = 1_000_000_000;

const DAY_MS = 86_400_000;

/** Stored rules and receipts can have windows this short. Publishing applies a higher minimum. */
export const MIN_STORED_WINDOW_MS = 10;

export function createStakeSchema(defaultStake: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(MAX_STAKE).default(defaultStake);
}

export function createWindowSchema(defaultMs: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(MIN_STORED_WINDOW_MS).max(DAY_MS).default(defaultMs);
}

export const stakeLimitFields = { minStake: createStakeSchema(1), maxStake: createStakeSchema(100) };

/** Pass to `.check()` of a rules schema that has `stakeLimitFields`. */
export const stakeLimitsInOrder = z.refine<StakeLimits>(({ minStake, maxStake }) => minStake <= maxStake, {
  path: ['maxStake'],
  error: 'must not be below minStake',
});
