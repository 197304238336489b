import { z } from 'zod';
import { loadSettings, booleanSetting } from './load.js';

export interface ChipPolicy {
  /** Whether chips can be bought with a guild's cash and turned back into it. */
  readonly cashier: boolean;
  /** Whether entry grants and Mister Green may give chips away, in the rooms that have them. */
  readonly freeChips: boolean;
}

const schema = z.object({
  CROUPIER_CASHIER: booleanSetting.default(false),
  CROUPIER_FREE_CHIPS: booleanSetting.optional(),
});

/** With the cashier on, a free chip is free cash, so an operator has to ask for it. */
export function loadChipPolicy(environment = process.env): ChipPolicy {
  const { CROUPIER_CASHIER, CROUPIER_FREE_CHIPS } = loadSettings(schema, environment);
  return { cashier: CROUPIER_CASHIER, freeChips: CROUPIER_FREE_CHIPS ?? !CROUPIER_CASHIER };
}
