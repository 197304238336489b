import type { StakeLimits } from '#core/common';
import type { DrawGame } from '#core/games';
import type { Bet, Settlement } from '#domain/wagering';

export function calculateSettlements(
  game: DrawGame,
  rules: StakeLimits,
  outcome: unknown,
  bets: readonly Bet[],
): Settlement[] {
  return bets.map((bet) => ({ bet, returned: game.calculatePayout(rules, outcome, bet), refunded: false }));
}
