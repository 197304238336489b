import type { Wallet } from './wallet.entity.js';

export const DAY_MS = 86_400_000;

/** Days since the epoch. */
export const getUtcDay = (time: number): number => Math.floor(time / DAY_MS);

export const getNextUtcMidnight = (time: number): number => (getUtcDay(time) + 1) * DAY_MS;

/** Returned less staked, over the bets that have settled today. */
export function getDailyNet({ playDay, dayNet }: Wallet, now: number): number {
  return playDay === getUtcDay(now) ? dayNet : 0;
}

/** Today's net loss if all chips in play are lost. Negative if the player would still be ahead. */
export function getMaximumDailyLoss(wallet: Wallet, now: number): number {
  return wallet.inPlay - getDailyNet(wallet, now);
}
