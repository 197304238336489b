import type { ExpectedPayoutFunction, Game } from '#core/games';
import type { Bet } from '#domain/wagering';

export interface GameReturns {
  readonly game: string;
  readonly bets: number;
  readonly staked: bigint;
  readonly returned: bigint;
  readonly observedPercent: number;
  /** Under best play. Null if any of the bets has no known expectation. */
  readonly expectedPercent: number | null;
}

/** Adds up what each game has returned, beside what it was expected to. Chip totals can pass 2^53. */
export class ReturnsTally {
  private readonly sums = new Map<string, { bets: number; staked: bigint; returned: bigint; expected: number }>();
  private readonly expectations = new WeakMap<object, ExpectedPayoutFunction>();

  add({ id, returns }: Game, rules: object, bet: Bet): void {
    if (bet.returned === null || bet.status === 'REFUNDED') return;
    const sums = this.sums.getOrInsert(id, { bets: 0, staked: 0n, returned: 0n, expected: 0 });
    sums.bets++;
    sums.staked += BigInt(bet.stake);
    sums.returned += BigInt(bet.returned);
    const expectation = this.expectations.get(rules) ?? returns.expectation(rules as never);
    this.expectations.set(rules, expectation);
    sums.expected += expectation(bet);
  }

  report(): GameReturns[] {
    return [...this.sums]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([game, { bets, staked, returned, expected }]) => ({
        game,
        bets,
        staked,
        returned,
        observedPercent: (100 * Number(returned)) / Number(staked),
        expectedPercent: Number.isNaN(expected) ? null : (100 * expected) / Number(staked),
      }));
  }
}
