import { formatEnumName } from '../../ui/format.js';
import type { Rules, StandingBet } from './api.js';

export const formatBetName = (selection: string): string =>
  formatEnumName(selection.replace(/^odds (\w+)(.*)/, '$1$2 odds'));

/** A Come or Don't Come bet keeps its selection when it travels, but lies elsewhere on the layout. */
export const getBetSpot = ({ selection, kind, number }: StandingBet): string =>
  number !== null && (kind === 'COME' || kind === 'DONT_COME') ? `${selection} ${number}` : selection;

export function formatPayout({ payouts }: Rules['bets'][number]): string {
  const odds = payouts.map(({ profit, per }) => `${profit}:${per}`);
  if (new Set(odds).size === 1) return odds[0] ?? '';
  return payouts.map(({ totals }, index) => `${odds[index] ?? ''} on ${totals.join(', ')}`).join('; ');
}
