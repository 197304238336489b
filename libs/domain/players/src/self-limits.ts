import { Refusal } from '#core/common';
import { DAY_MS, getMaximumDailyLoss, getNextUtcMidnight, type SelfLimits, type Wallet } from '#domain/ledger';

const LOOSENING_DELAY_MS = DAY_MS;

const NO_LIMITS: SelfLimits = { dailyLoss: null, pending: null, breakEndsAt: null };

/** The limits in force. They are derived from `now`, so no job has to run when a delay or a break ends. */
export function getEffectiveLimits(stored: SelfLimits | null, now: number): SelfLimits {
  if (!stored) return NO_LIMITS;
  const { dailyLoss, pending, breakEndsAt } = stored;
  return {
    ...(pending && pending.from <= now ? { dailyLoss: pending.dailyLoss, pending: null } : { dailyLoss, pending }),
    breakEndsAt: breakEndsAt !== null && breakEndsAt > now ? breakEndsAt : null,
  };
}

export function withDailyLoss(limits: SelfLimits, dailyLoss: number | null, now: number): SelfLimits {
  if ((dailyLoss ?? Infinity) <= (limits.dailyLoss ?? Infinity)) return { ...limits, dailyLoss, pending: null };
  // A retry must not restart the delay.
  if (limits.pending?.dailyLoss === dailyLoss) return limits;
  return { ...limits, pending: { dailyLoss, from: now + LOOSENING_DELAY_MS } };
}

export function withBreakUntil(limits: SelfLimits, endsAt: number, now: number): SelfLimits {
  const earliest = Math.min(limits.breakEndsAt ?? now, now + LOOSENING_DELAY_MS);
  return { ...limits, breakEndsAt: Math.max(endsAt, earliest) };
}

/** The refusal, if the player's own limits forbid staking `amount` more chips. */
export function findSelfLimitRefusal(wallet: Wallet, amount: number, now: number): Refusal | undefined {
  const { dailyLoss, pending, breakEndsAt } = getEffectiveLimits(wallet.limits, now);
  if (breakEndsAt !== null) {
    return new Refusal('ON_A_BREAK', `You are on a break until ${new Date(breakEndsAt).toISOString()}.`, breakEndsAt);
  }
  if (dailyLoss === null) return undefined;
  const left = dailyLoss - getMaximumDailyLoss(wallet, now);
  if (amount <= left) return undefined;
  const cause = `Your daily loss limit of ${dailyLoss} chips leaves ${Math.max(left, 0)} to stake today.`;
  const tomorrow = amount <= dailyLoss ? getNextUtcMidnight(now) : Infinity;
  const retryAt = Math.min(tomorrow, pending?.from ?? Infinity);
  return new Refusal('LOSS_LIMIT_REACHED', cause, retryAt === Infinity ? null : retryAt);
}
