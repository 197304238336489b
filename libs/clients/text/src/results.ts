import { formatChips, formatEnumName, formatSigned } from './format.js';
import type { Position, Round, Transfer, Wallet } from './fragments.js';
import type { Fragment } from './graphql.js';

/** Selects and formats the outcome of a game without a table view. */
export interface OutcomeFormat {
  readonly fragment: Fragment;
  format(outcome: object): string;
}

export function formatBalance({ available, reserved }: Wallet): string {
  return `Balance: ${formatChips(available)}${reserved > 0 ? `, and ${formatChips(reserved)} in play` : ''}.`;
}

export function formatPosition({ selection, stake, status, returned }: Position): string {
  const payout = returned ?? 0;
  const statusText = {
    OPEN: 'in play',
    WON: `won, paid ${payout} (${formatSigned(payout - stake)})`,
    PUSHED: 'stake returned',
    LOST: `lost${payout > 0 ? `, ${payout} back` : ''} (${formatSigned(payout - stake)})`,
    REFUNDED: 'refunded',
  };
  return `${formatChips(stake)} on ${formatEnumName(selection)}: ${statusText[status]}.`;
}

/** What each position paid or cost, the sums if there are several, and the current balance. */
export function formatSettlement(positions: readonly Position[], wallet: Wallet | null): string[] {
  const played = positions.filter(({ status }) => status !== 'REFUNDED');
  const sumPlayed = (getAmount: (position: Position) => number): number =>
    played.reduce((total, position) => total + getAmount(position), 0);
  const [wagered, paid] = [sumPlayed(({ stake }) => stake), sumPlayed(({ returned }) => returned ?? 0)];
  const winning = sumPlayed(({ status, stake }) => (status === 'WON' ? stake : 0));
  const sums = `Wagered ${wagered}, winning stakes ${winning}, paid back ${paid}, net ${formatSigned(paid - wagered)}.`;
  return [
    ...positions.map(formatPosition),
    ...(played.length > 1 ? [sums] : []),
    ...(wallet ? [formatBalance(wallet)] : []),
  ];
}

export function formatOutcome(
  { game, outcome, voidReason }: Round,
  outcomeFormat: OutcomeFormat | undefined,
): string[] {
  if (voidReason) return [`The ${formatEnumName(game)} round was voided: ${voidReason}`];
  return outcome && outcomeFormat ? [outcomeFormat.format(outcome)] : [];
}

export function formatTransfer({ direction, chips: amount, status, note }: Transfer): string {
  const states = {
    PENDING: 'is under way',
    COMPLETED: 'is complete',
    FAILED: 'failed',
    NEEDS_OPERATOR: 'is waiting for an operator',
  };
  return `Your ${formatEnumName(direction)} of ${formatChips(amount)} ${states[status]}. ${note ?? ''}`.trim();
}

/** A balance change that no bet or command caused. */
export function formatBalanceEvent({
  kind,
  chips: amount,
  wallet,
}: {
  kind: string;
  chips: number | null;
  wallet: Wallet;
}): string[] {
  const causes: Partial<Record<string, string>> = {
    MISTER_GREEN_GIFT: 'A gift from Mister Green',
    BALANCE_ADJUSTED: 'Your balance was adjusted',
    STACK_RELEASED: 'Your stack is back in your wallet',
  };
  const cause = causes[kind];
  return cause ? [`${cause}: ${formatSigned(amount ?? 0)}.`, formatBalance(wallet)] : [];
}
