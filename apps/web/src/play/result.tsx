import type { VNode } from 'preact';
import type { Bet, Round } from '../api/fragments.js';
import { type GameDescriptor, useGame } from '../games/descriptor.js';
import { formatChips, sum, formatEnumName } from '../ui/format.js';

type SettledBet = Pick<Bet, 'stake' | 'returned'>;

export function describeRound(round: Round, game: GameDescriptor | undefined): string {
  if (round.status === 'VOIDED') return 'Voided';
  return game?.describeOutcome(round) ?? formatEnumName(round.status);
}

export const sumStakes = (bets: readonly { stake: number }[]): number => sum(bets.map(({ stake }) => stake));
export const sumPayouts = (bets: readonly SettledBet[]): number => sum(bets.map(({ returned }) => returned ?? 0));

function formatNetResult(bets: readonly SettledBet[]): string {
  const [staked, returned] = [sumStakes(bets), sumPayouts(bets)];
  if (returned > staked) return `You win ${formatChips(returned - staked)}`;
  return returned === staked ? 'Stake returned' : `You lose ${formatChips(staked - returned)}`;
}

interface Props {
  /** The round to announce, once it may be seen. */
  readonly round: Round | null | undefined | false;
  readonly bets: readonly Bet[];
  readonly fallback: string;
}

interface AnnouncementProps {
  readonly headline: string;
  readonly detail?: string | false | null;
  /** Newly decided bets. If there are any, their net result replaces `headline`. */
  readonly paid?: readonly SettledBet[];
}

/** A live region that announces each change of the round's status. */
export function Announcement({ headline, detail, paid = [] }: AnnouncementProps): VNode {
  const totals = paid.length > 0 && `staked ${formatChips(sumStakes(paid))}, paid ${formatChips(sumPayouts(paid))}`;
  return (
    <p class={`result ${sumPayouts(paid) > sumStakes(paid) ? 'won' : ''}`} role="status" data-testid="result">
      <strong>{paid.length > 0 ? formatNetResult(paid) : headline}</strong>
      <span>{[detail, totals].filter(Boolean).join(' · ')}</span>
    </p>
  );
}

export const formatVoidNotice = (round: Pick<Round, 'status' | 'voidReason'> | null): string | undefined =>
  round?.status === 'VOIDED' ? `The round was voided and open stakes refunded: ${round.voidReason ?? ''}` : undefined;

export function Result({ round, bets, fallback }: Props): VNode {
  const game = useGame();
  if (!round) return <Announcement headline={fallback} />;
  if (bets.length > 0 && bets.every(({ status }) => status !== 'OPEN')) {
    return <Announcement headline="" detail={describeRound(round, game)} paid={bets} />;
  }
  return (
    <Announcement headline={round.outcome ? describeRound(round, game) : fallback} detail={formatVoidNotice(round)} />
  );
}
