import { sumChips } from '#core/common';
import type { BetStatus, RoundStatus } from '#core/verifier';
import { type Bet, formatBetId } from './bet.js';
import type { Round } from './round.js';
import type { Seed } from './seeds/seed.js';

// These are allow-lists: whatever leaves the server about a round or a bet is copied here, field by field.

export interface RoundView {
  readonly id: string;
  readonly game: string;
  readonly room: string;
  readonly rulesVersion: number;
  readonly status: RoundStatus;
  readonly outcome: { readonly game: string } | null;
  readonly commitment: string;
  readonly serverSeed: string | null;
  readonly clientSeed: string | null;
  readonly nonce: number;
  readonly openedAt: number;
  readonly closesAt: number | null;
  readonly endedAt: number | null;
  readonly resultEndsAt: number | null;
  readonly renewsAt: number | null;
  readonly voidReason: string | null;
}

export interface BetView {
  readonly id: string;
  readonly playerId: string;
  readonly requestId: string | null;
  readonly selection: string;
  readonly stake: number;
  readonly status: BetStatus;
  readonly returned: number | null;
  readonly placedAt: number;
  readonly settledAt: number | null;
  readonly round: RoundView;
}

export interface BetTotals {
  readonly wagered: number;
  readonly winningStakes: number;
  readonly paidBack: number;
  readonly net: number;
}

export function toRoundView(round: Round, seed: Seed): RoundView {
  return {
    id: round.id,
    game: round.game,
    room: round.roomId,
    rulesVersion: round.rulesVersion,
    status: round.status,
    outcome: round.status === 'SETTLED' ? { ...(round.outcome as object), game: round.game } : null,
    commitment: seed.commitment,
    serverSeed: seed.revealedAt === null ? null : seed.serverSeed,
    clientSeed: seed.clientSeed,
    nonce: round.nonce,
    openedAt: round.openedAt,
    closesAt: round.closesAt,
    endedAt: round.endedAt,
    resultEndsAt: round.resultEndsAt,
    renewsAt: round.renewsAt,
    voidReason: round.voidReason,
  };
}

export function toBetView(bet: Bet, roundView: RoundView): BetView {
  // A round is SETTLED from its first paid chunk on. To a bet in a later chunk it is still DRAWN.
  const awaitsPayout = bet.status === 'OPEN' && roundView.status === 'SETTLED';
  const round: RoundView = awaitsPayout ? { ...roundView, status: 'DRAWN', outcome: null } : roundView;
  const { playerId, requestId, selection, stake, status, returned, placedAt, settledAt } = bet;
  return { id: formatBetId(bet), playerId, requestId, selection, stake, status, returned, placedAt, settledAt, round };
}

export function toBetViews(bets: readonly Bet[], round: Round, seed: Seed): BetView[] {
  const view = toRoundView(round, seed);
  return bets.map((bet) => toBetView(bet, view));
}

/** Over the bets that were decided. */
export function calculateBetTotals(bets: readonly BetView[]): BetTotals {
  const decided = bets.filter(({ status }) => status !== 'OPEN' && status !== 'REFUNDED');
  const wagered = sumChips(decided.map(({ stake }) => stake));
  const winningStakes = sumChips(decided.filter(({ status }) => status === 'WON').map(({ stake }) => stake));
  const paidBack = sumChips(decided.map(({ returned }) => returned ?? 0));
  return { wagered, winningStakes, paidBack, net: paidBack - wagered };
}
