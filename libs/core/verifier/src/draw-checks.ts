import type { DrawSource } from '#core/fairness';
import type { DrawGame } from '#core/games';
import { toCanonicalJson, type Check, checkPayout, compareValues } from './check.js';
import { type Receipt, getSettledStatus } from './receipt.js';

export function checkDrawRound(
  game: DrawGame,
  rules: Parameters<DrawGame['draw']>[0],
  receipt: Receipt,
  source: DrawSource,
): Check[] {
  const outcome = game.draw(rules, source);
  const checkOutcome = (title: string, stated: unknown): Check => {
    const check = compareValues(title, toCanonicalJson(outcome), toCanonicalJson(stated));
    return check.passed ? { ...check, detail: game.describeOutcome(outcome) } : check;
  };
  const wasDrawn = receipt.status === 'SETTLED';
  // Only a shared round lets a player cancel, so nowhere else may a drawn round refund a bet.
  const mayBeCancelled = receipt.shared !== null;
  return [
    wasDrawn
      ? checkOutcome('Outcome', receipt.outcome)
      : compareValues('Outcome', 'null', toCanonicalJson(receipt.outcome)),
    ...(receipt.status === 'VOIDED' ? [checkOutcome('Voided; would have drawn', receipt.wouldHaveDrawn)] : []),
    ...receipt.bets.map((bet) => {
      if (!wasDrawn || (mayBeCancelled && bet.status === 'REFUNDED')) return checkPayout(bet, 'REFUNDED', bet.stake);
      // Far above `maxStake`, the payout would not be a safe integer.
      if (bet.stake > rules.maxStake)
        return { title: 'Stake', passed: false, detail: `${bet.stake} is over the limit of ${rules.maxStake}` };
      const returned = game.calculatePayout(rules, outcome, { ...bet, selection: game.parseSelection(bet.selection) });
      return checkPayout(bet, getSettledStatus(bet.stake, returned), returned);
    }),
  ];
}
