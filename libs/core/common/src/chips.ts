import { z } from 'zod';
import { Refusal } from './refusal.js';

export const MAX_CHIPS = Number.MAX_SAFE_INTEGER;

export const chipsSchema = z.int().min(0);

export interface StakeLimits {
  readonly minStake: number;
  readonly maxStake: number;
}

const ANY_STAKE: StakeLimits = { minStake: 1, maxStake: MAX_CHIPS };

/** The one conversion from an exact integer to a JavaScript number. */
export function toSafeInteger(value: bigint | string | number): number {
  const converted = Number(value);
  if (!Number.isSafeInteger(converted)) throw new RangeError(`${value} is not an exact JavaScript integer`);
  return converted;
}

/** `amount * numerator / denominator`, computed exactly and rounded down once. */
export function scaleAndRoundDown(amount: number, numerator: number, denominator = 1): number {
  const product = amount * numerator;
  if (Number.isSafeInteger(product)) return (product - (product % denominator)) / denominator;
  return toSafeInteger((BigInt(amount) * BigInt(numerator)) / BigInt(denominator));
}

export function sumChips(amounts: readonly number[]): number {
  return toSafeInteger(amounts.reduce((sum, amount) => sum + amount, 0));
}

export function checkStake(stake: number, { minStake, maxStake }: StakeLimits = ANY_STAKE): void {
  if (Number.isSafeInteger(stake) && stake >= minStake && stake <= maxStake) return;
  throw new Refusal(
    'STAKE_OUT_OF_RANGE',
    `A stake is a whole number of chips from ${minStake} to ${maxStake}, not ${stake}.`,
  );
}
