import { z } from 'zod';
import { chipsSchema, parseInput } from '#core/common';
import { type Queryable, readClock, type Transaction } from '#platform/database';
import {
  getMaximumDailyLoss,
  getNextUtcMidnight,
  lockWallet,
  readWallet,
  type SelfLimits,
  updateWalletAttributes,
  type Wallet,
} from '#domain/ledger';
import { getEffectiveLimits, withBreakUntil, withDailyLoss } from './self-limits.js';

export interface LimitsView extends SelfLimits {
  /** Null without a daily loss limit. */
  readonly leftToday: number | null;
  readonly dayEndsAt: number;
}

const HOUR_MS = 3_600_000;

const dailyLossSchema = chipsSchema.max(1_000_000_000_000).nullable();
const hoursSchema = z
  .int()
  .min(0)
  .max(365 * 24);

function toLimitsView(wallet: Wallet, now: number): LimitsView {
  const limits = getEffectiveLimits(wallet.limits, now);
  const leftToday = limits.dailyLoss === null ? null : Math.max(limits.dailyLoss - getMaximumDailyLoss(wallet, now), 0);
  return { ...limits, leftToday, dayEndsAt: getNextUtcMidnight(now) };
}

/** The wallet's lock serializes the change with stakes. */
async function updateLimits(
  tx: Transaction,
  playerId: string,
  change: (limits: SelfLimits) => SelfLimits,
): Promise<LimitsView> {
  const wallet = await lockWallet(tx, playerId);
  updateWalletAttributes(tx, wallet, { limits: change(getEffectiveLimits(wallet.limits, await tx.readClock())) });
  return toLimitsView(wallet, tx.now);
}

export async function readLimits(db: Queryable, playerId: string): Promise<LimitsView> {
  return toLimitsView(await readWallet(db, playerId), await readClock(db));
}

/** Null removes the limit, which is a loosening like any other. */
export function setDailyLossLimit(tx: Transaction, playerId: string, chips: number | null): Promise<LimitsView> {
  const dailyLoss = parseInput(dailyLossSchema, chips, 'chips');
  return updateLimits(tx, playerId, (limits) => withDailyLoss(limits, dailyLoss, tx.now));
}

/** 0 hours asks for a break to end as early as it may. With `extendOnly`, a running break is never shortened. */
export function takeBreak(tx: Transaction, playerId: string, hours: number, extendOnly = false): Promise<LimitsView> {
  const lengthMs = parseInput(hoursSchema, hours, 'hours') * HOUR_MS;
  return updateLimits(tx, playerId, (limits) => {
    const endsAt = Math.max(tx.now + lengthMs, extendOnly ? (limits.breakEndsAt ?? 0) : 0);
    return withBreakUntil(limits, endsAt, tx.now);
  });
}
