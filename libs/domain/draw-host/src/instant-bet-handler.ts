import type { Transaction } from '#platform/database';
import type { LockedWallets } from '#domain/ledger';
import { requireGameRules } from '#domain/rooms';
import {
  checkStakeAllowed,
  openRound,
  createDrawStream,
  checkCommitment,
  endRound,
  settleBets,
  takeStakes,
  sumStakes,
} from '#domain/wagering';
import { validateWagers, type PlaceBetResult, type BetContext } from './bet-request.js';
import { calculateSettlements } from './settlements.js';

/** Stake, draw and settlement in one transaction, which leaves nothing for a workflow to recover. */
export function placeInstantBets(tx: Transaction, wallets: LockedWallets, context: BetContext): PlaceBetResult {
  const { request, room, wallet, seed } = context;
  const { game, requestId, input } = request;
  const rules = requireGameRules(room, game);
  const wagers = validateWagers(request, rules);
  checkCommitment(seed.commitment, input.expectedCommitment);
  checkStakeAllowed(tx, wallet, { room, game: game.id, amount: sumStakes(wagers) });

  const round = openRound(tx, { game: game.id, room, seed });
  const bets = takeStakes(tx, round, { wallet, wagers, requestId, fundingSource: 'instant' });
  const outcome = game.draw(rules, createDrawStream(round, seed));
  settleBets(tx, round, wallets, calculateSettlements(game, rules, outcome, bets), { room, fundingSource: 'instant' });
  endRound(tx, round, bets, { status: 'SETTLED', outcome });
  return { round, seed, bets };
}
