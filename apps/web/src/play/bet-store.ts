import { batch, signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { request } from '../api/client.js';
import { BET, type Bet, type Round } from '../api/fragments.js';
import { graphql } from '../api/graphql.js';
import { fetchPages } from '../api/pagination.js';
import { onPlayerEvent, player, withheldPayouts } from '../api/session.js';
import { fetchBetPage, fetchRecentRounds, fetchRoundBets } from './bet-history.js';

const BET_BY_ID = graphql(
  `
    query PlayedBet($id: ID!) {
      bet(id: $id) {
        ...BetFields
      }
    }
  `,
  [BET],
);

const MAX_RETAINED_ROUNDS = 12;
const isDecided = ({ status }: Bet): boolean => status !== 'OPEN' && status !== 'REFUNDED';

/** The player's bets in one game and room, and which results the page has revealed. */
export class BetStore {
  /** Oldest first. */
  readonly bets = signal<readonly Bet[]>([]);
  private readonly revealed = signal<ReadonlySet<string>>(new Set());
  private readonly revealedBets = new Set<string>();

  constructor(
    private readonly room: string,
    private readonly game: string,
    /** Payouts to a stack do not change the balance, so they are not withheld. */
    private readonly paysToStack: boolean,
  ) {}

  /** Merges bets from responses and events, which may arrive in any order. */
  mergeBets(updatedBets: readonly Bet[]): void {
    const betsById = new Map(this.bets.value.map((bet) => [bet.id, bet]));
    for (const bet of updatedBets.filter((candidate) => this.belongsToGame(candidate))) {
      const existing = betsById.get(bet.id);
      if (!existing || existing.status === 'OPEN' || (bet.round.outcome && !existing.round.outcome))
        betsById.set(bet.id, bet);
    }
    const bets = [...betsById.values()].sort((a, b) => a.placedAt.localeCompare(b.placedAt));
    const retainedRoundIds = [...new Set(bets.map(({ round }) => round.id))].slice(-MAX_RETAINED_ROUNDS);
    this.bets.value = bets.filter(({ round }) => retainedRoundIds.includes(round.id));
  }

  isRevealed(roundId: string): boolean {
    return this.revealed.value.has(roundId);
  }

  /** Releases a round's result, and those of earlier rounds, to the balance and the bet list. */
  revealRound(roundId: string): void {
    const bets = this.bets.value;
    const decidedBets = bets.slice(0, bets.findLastIndex(({ round }) => round.id === roundId) + 1).filter(isDecided);
    batch(() => {
      this.revealed.value = new Set([...this.revealed.value, ...decidedBets.map(({ round }) => round.id), roundId]);
      withheldPayouts.value = new Map(
        [...withheldPayouts.value].filter(([id]) => !decidedBets.some((bet) => bet.id === id)),
      );
    });
  }

  /** For a table, where a bet can be decided long before its round ends. */
  revealBets(ids: readonly string[]): void {
    for (const id of ids) this.revealedBets.add(id);
    const remaining = [...withheldPayouts.value].filter(([id]) => !this.revealedBets.has(id));
    if (remaining.length < withheldPayouts.value.size) withheldPayouts.value = new Map(remaining);
  }

  /** Reveals a table's round that has ended, and fetches its outcome if the bets were decided before there was one. */
  finishRound(roundId: string): void {
    if (this.isRevealed(roundId)) return;
    this.revealRound(roundId);
    const [first] = this.listRoundBets(roundId);
    if (!first || first.round.outcome) return;
    request(BET_BY_ID, { id: first.id }).then(
      ({ bet }) => bet && this.mergeBets([bet]),
      () => undefined,
    );
  }

  listRoundBets(roundId: string | undefined): Bet[] {
    return this.bets.value.filter(({ round, status }) => round.id === roundId && status !== 'REFUNDED');
  }

  /** Returns a function that unsubscribes and releases all withheld payouts. */
  subscribe(): () => void {
    const stop = onPlayerEvent(({ kind, chips, bets }) => {
      // A bailout grant would disclose the loss that caused it, so it is withheld too.
      const [id, withheldChips = 0] = [...withheldPayouts.value].at(-1) ?? [];
      if (kind === 'MISTER_GREEN_GIFT' && id)
        withheldPayouts.value = new Map(withheldPayouts.value).set(id, withheldChips + (chips ?? 0));

      const unrevealedBets = bets.filter(
        (bet) => this.belongsToGame(bet) && isDecided(bet) && this.shouldWithholdPayout(bet),
      );
      withheldPayouts.value = new Map([
        ...withheldPayouts.value,
        ...unrevealedBets.map(({ id, returned }) => [id, returned ?? 0] as const),
      ]);
      this.mergeBets(bets);
    });
    if (player.value) void this.loadHistory();
    return () => {
      stop();
      withheldPayouts.value = new Map();
    };
  }

  private shouldWithholdPayout({ id, round }: Bet): boolean {
    return !this.paysToStack && !this.isRevealed(round.id) && !this.revealedBets.has(id);
  }

  private belongsToGame({ round }: Bet): boolean {
    return round.game === this.game && round.room === this.room;
  }

  private async loadHistory(): Promise<void> {
    const [openBets, recentBets] = await Promise.all([
      fetchPages((after) => fetchBetPage(true, after), Infinity),
      fetchRecentRounds(),
    ]);
    // An open round that is older than the recent ones may also have decided bets.
    const olderRoundIds = new Set(openBets.filter((bet) => this.belongsToGame(bet)).map(({ round }) => round.id));
    for (const { round } of recentBets) olderRoundIds.delete(round.id);
    const olderBets = await Promise.all([...olderRoundIds].map(fetchRoundBets));
    const history = [...openBets, ...recentBets, ...olderBets.flat()].reverse();
    batch(() => {
      const newBets = history.filter((bet) => isDecided(bet) && this.listRoundBets(bet.round.id).length === 0);
      for (const { round } of newBets) if (round.status !== 'OPEN') this.revealRound(round.id);
      this.mergeBets(history);
    });
  }
}

export function useBetStore(room: string, game: string, { paysToStack = false } = {}): BetStore {
  const betStore = useMemo(() => new BetStore(room, game, paysToStack), [room, game]);
  useEffect(() => betStore.subscribe(), [betStore]);
  return betStore;
}

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** Reveals a round once it has an outcome and its animation has had `durationMs`. True while that runs. */
export function useReveal(betStore: BetStore, round: Round | null | undefined, durationMs: number): boolean {
  const roundId = round?.outcome && !betStore.isRevealed(round.id) ? round.id : undefined;
  useEffect(() => {
    if (!roundId) return;
    const timer = setTimeout(() => betStore.revealRound(roundId), prefersReducedMotion() ? 0 : durationMs);
    return () => {
      clearTimeout(timer);
      // The next round may cut an animation short.
      betStore.revealRound(roundId);
    };
  }, [betStore, roundId]);
  return roundId !== undefined;
}
