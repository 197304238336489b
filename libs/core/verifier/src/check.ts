import { truncate } from '#core/common';
import type { Receipt } from './receipt.js';

const MAX_STATED_LENGTH = 10_000;

export interface Check {
  readonly title: string;
  readonly passed: boolean;
  readonly detail: string;
}

export function compareValues(title: string, computed: string, stated: string): Check {
  const passed = computed === stated;
  return {
    title,
    passed,
    detail: passed ? computed : `computed ${computed}, but the receipt says ${truncate(stated, MAX_STATED_LENGTH)}`,
  };
}

/** JSON with its keys sorted, since tools that save a receipt may reorder them. */
export function toCanonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

export function checkPayout(bet: Receipt['bets'][number], status: string, returned: number): Check {
  const describe = (finalStatus: string, chips: number | null): string =>
    `${finalStatus.toLowerCase()}, returns ${chips ?? '?'}`;
  return compareValues(
    `${bet.stake} on ${bet.selection}`,
    describe(status, returned),
    describe(bet.status, bet.returned),
  );
}
