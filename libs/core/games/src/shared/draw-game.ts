import type { z } from 'zod';
import type { StakeLimits } from '#core/common';
import type { DrawSource } from '#core/fairness';
import type { Pace } from './pace.js';
import type { Returns } from './returns.js';

export interface Wager {
  readonly selection: string;
  readonly stake: number;
}

export interface DrawRules extends StakeLimits {
  /** Without one, the game is instant. */
  readonly pace?: Pace | null;
}

/** A game that one outcome decides, with no moves: slots, roulette, the coin flip. */
export interface DrawGame<Rules extends DrawRules = DrawRules, Outcome = unknown> {
  readonly shape: 'draw';
  readonly id: string;
  /** When paced, whether a room's players bet on one round together rather than each on their own. */
  readonly sharesRounds: boolean;
  /** The Temporal workflow that runs a paced round. Absent if the game is always instant. */
  readonly workflow?: string;
  /** Parsing `{}` gives the default rules. */
  readonly rulesSchema: z.ZodType<Rules>;
  readonly returns: Returns<Rules>;
  /** The stored form of a selection as typed. Refuses what the game does not have. */
  parseSelection(text: string): string;
  draw(rules: Rules, source: DrawSource): Outcome;
  /** The payout, stake included. */
  calculatePayout(rules: Rules, outcome: Outcome, wager: Wager): number;
  describeOutcome(outcome: Outcome): string;
}
