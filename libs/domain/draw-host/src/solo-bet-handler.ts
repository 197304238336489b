import { indexByKey, assertDefined, Refusal } from '#core/common';
import type { Transaction } from '#platform/database';
import { requireGameRules } from '#domain/rooms';
import {
  checkStakeAllowed,
  openRound,
  checkCommitment,
  appendBetEvent,
  takeStakes,
  sumStakes,
  listLatestRoundTimes,
  getTableOccupancy,
} from '#domain/wagering';
import { validateWagers, type PlaceBetResult, type BetContext } from './bet-request.js';
import type { PacedTable } from './paced-table.js';
import { createRoundTask, type BetHandler, type SchedulerServices } from './pacing.js';

/** Accepts bets that each open a one-player paced round. `table` must be locked. */
export async function createSoloBetHandler(
  tx: Transaction,
  { workflows, health }: SchedulerServices,
  table: PacedTable,
  playerIds: readonly string[],
): Promise<BetHandler> {
  const [rounds, occupancy] = await Promise.all([
    listLatestRoundTimes(tx, table.id, playerIds),
    getTableOccupancy(tx, table.id),
  ]);
  const latest = indexByKey(rounds, ({ playerId }) => playerId);

  return ({ request, room, wallet, seed }: BetContext): PlaceBetResult => {
    const { game, requestId, input } = request;
    const rules = requireGameRules(room, game);
    const pace = assertDefined(rules.pace, () => `pace for roomId=${room.roomId}`);
    const wagers = validateWagers(request, rules);
    const previous = latest.get(wallet.playerId);
    if (previous?.endedAt === null) {
      const retryAt = Math.max(previous.closesAt ?? 0, tx.now) + pace.resultWindowMs + pace.renewalWindowMs;
      throw new Refusal('COOLING_DOWN', 'Your previous spin is still running.', retryAt);
    }
    if (previous?.renewsAt && tx.now < previous.renewsAt) {
      throw new Refusal('COOLING_DOWN', 'Your previous spin is still showing its result.', previous.renewsAt);
    }
    checkCommitment(seed.commitment, input.expectedCommitment);
    checkStakeAllowed(tx, wallet, { room, game: game.id, amount: sumStakes(wagers) });
    if (occupancy.openRoundCount >= pace.maxPlayers) {
      throw new Refusal('TABLE_FULL', `All ${pace.maxPlayers} seats are taken.`, occupancy.firstClosesAt);
    }
    health.assertCanOpenRound(tx.now);

    const closesAt = tx.now + pace.bettingWindowMs;
    const round = openRound(tx, { game: game.id, room, seed, tableId: table.id, closesAt });
    const bets = takeStakes(tx, round, { wallet, wagers, requestId });
    appendBetEvent(tx, wallet, 'BETS_PLACED', bets);
    workflows.scheduleAndStart(tx, createRoundTask(round, closesAt));
    latest.set(wallet.playerId, round);
    occupancy.openRoundCount++;
    occupancy.firstClosesAt ??= closesAt;
    return { round, seed, bets };
  };
}
