import { Refusal } from '#core/common';
import type { Transaction } from '#platform/database';
import { type AuditContext, recordOperatorAction } from '#domain/players';

/** The modes that an operator can set, with their descriptions in the GraphQL schema. */
export const TABLE_MODES = {
  OPEN: 'It takes players and stakes.',
  PAUSED: 'Its round is played out. Players keep their seats, but nobody sits down and no new bet is taken.',
  DRAINING: 'As when paused, and it closes as soon as its round has ended.',
  CLOSED: "Nobody plays. Closing voids a round that has no outcome yet. Only roulette's table can open again.",
} as const;

export type TableMode = keyof typeof TABLE_MODES;

const VERBS: Record<TableMode, string> = { OPEN: 'open', PAUSED: 'pause', DRAINING: 'drain', CLOSED: 'close' };

/** Returns the reason as stored. */
export function recordModeChange(
  tx: Transaction,
  audit: AuditContext,
  tableId: string,
  mode: TableMode,
): Promise<string> {
  return recordOperatorAction(tx, audit, `${VERBS[mode]} table`, tableId);
}

export function checkTableOpen({ mode }: { readonly mode: TableMode }): void {
  if (mode === 'PAUSED') throw new Refusal('TABLE_PAUSED', 'An operator has paused this table.');
  if (mode === 'DRAINING') throw new Refusal('TABLE_CLOSED', 'This table closes when its round ends.');
  if (mode === 'CLOSED') throw new Refusal('TABLE_CLOSED', 'This table has closed.');
}
