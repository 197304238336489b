import './bankroll.css';
import type { VNode } from 'preact';
import { useAsyncData } from '../api/hooks.js';
import { fetchPages } from '../api/pagination.js';
import { LoadingState } from '../ui/components.js';
import { formatChips, formatDateTime } from '../ui/format.js';
import { fetchLedgerPage } from './ledger.js';

const MAX_PAGE_COUNT = 5;

/** All of a player's chips, in play or not, over the latest entries of the ledger. */
export function BankrollChart(): VNode {
  const loaded = useAsyncData(() => fetchPages((after) => fetchLedgerPage(100, after), MAX_PAGE_COUNT), []);
  if (!loaded.data) return <LoadingState {...loaded} />;
  // A round's bets are paid at one timestamp, so the intermediate totals never existed.
  const entries = loaded.data
    .filter(({ kind, at }, index, all) => kind !== 'STAKE' && at !== all[index - 1]?.at)
    .reverse();
  const totals = entries.map(({ wallet }) => wallet.available + wallet.reserved);
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last || first === last) return <p class="empty">The chart starts with your first round.</p>;
  const [lowest, highest] = [Math.min(...totals), Math.max(...totals)];
  const getHeight = (total: number): number =>
    highest === lowest ? 50 : (100 * (highest - total)) / (highest - lowest);
  const points = totals.map((total, index) => `${(100 * index) / (totals.length - 1)},${getHeight(total)}`).join(' ');
  const summary = `From ${formatChips(totals[0] ?? 0)} to ${formatChips(totals.at(-1) ?? 0)} chips, between ${formatChips(lowest)} and ${formatChips(highest)}`;
  return (
    <div class="bankroll" role="img" aria-label={summary}>
      <div class="amounts">
        <span>{formatChips(highest)}</span>
        <span>{formatChips(lowest)}</span>
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path d="M0 0h100M0 50h100M0 100h100" />
        <polygon points={`0,100 ${points} 100,100`} />
        <polyline points={points} />
      </svg>
      <div class="times">
        <span>{formatDateTime(first.at)}</span>
        <span>{formatDateTime(last.at)}</span>
      </div>
    </div>
  );
}
