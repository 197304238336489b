import type { Pace } from '#core/games';

/** The betting window must outlast the wait for a workflow's first task, or its timer is never started. */
export const SPIN_PACE: Pace = {
  bettingWindowMs: 4_000,
  resultWindowMs: 1_000,
  renewalWindowMs: 1_000,
  maxPlayers: 10_000,
};
