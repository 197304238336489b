import { assertDefined, Refusal } from '#core/common';
import type { Transaction } from '#platform/database';
import { requireGameRules, type RoomService } from '#domain/rooms';
import {
  checkStakeAllowed,
  type Round,
  checkCommitment,
  appendBetEvent,
  takeStakes,
  sumStakes,
  checkTableOpen,
  filterPlayersWithOpenBet,
  RoundEntity,
} from '#domain/wagering';
import { validateWagers, parseClientSeed, type PlaceBetResult, type BetContext } from './bet-request.js';
import type { PacedTable } from './paced-table.js';
import type { BetHandler, SchedulerServices } from './pacing.js';
import { loadSharedTable, openSharedRound } from './shared-table.js';

export function checkBettingOpen(round: Round, now: number): void {
  if (round.status === 'OPEN' && now < assertDefined(round.closesAt, () => `closesAt of roundId=${round.id}`)) return;
  throw new Refusal('BETTING_CLOSED', 'Betting on this round has closed. Wait for the next one.', round.renewsAt);
}

/** Accepts bets on a shared round, and opens one if the table is idle. `table` must be locked. */
export async function createSharedBetHandler(
  tx: Transaction,
  { workflows, health, rooms }: SchedulerServices & { readonly rooms: RoomService },
  table: PacedTable,
  playerIds: readonly string[],
): Promise<BetHandler> {
  const shared = await loadSharedTable(tx, table);
  const running = shared.current?.round;
  const roundRules = running && (await rooms.getRulesVersion(tx, running.roomId, running.rulesVersion));
  const bettorIds = new Set(running ? await filterPlayersWithOpenBet(tx, running.id, playerIds) : []);

  return ({ request, room, wallet }: BetContext): PlaceBetResult => {
    const rules = requireGameRules(roundRules ?? room, request.game);
    const { maxPlayers, maxEntries = Infinity } = assertDefined(rules.pace, () => `pace for roomId=${room.roomId}`);
    const wagers = validateWagers(request, rules);
    const clientSeed = parseClientSeed(request);
    const { current } = shared;
    checkTableOpen(table);
    if (current) checkBettingOpen(current.round, tx.now);
    checkCommitment((current?.seed ?? shared.nextSeed).commitment, request.input.expectedCommitment);
    checkStakeAllowed(tx, wallet, { room, game: table.game, amount: sumStakes(wagers) });
    const playerCount = (current?.round.playerCount ?? 0) + (bettorIds.has(wallet.playerId) ? 0 : 1);
    if (playerCount > maxPlayers) throw new Refusal('TABLE_FULL', `All ${maxPlayers} seats of this round are taken.`);
    if ((current?.round.betCount ?? 0) + wagers.length > maxEntries) {
      throw new Refusal('TABLE_FULL', `A round takes at most ${maxEntries} bets, cancelled ones included.`);
    }
    if (!current) health.assertCanOpenRound(tx.now);

    const { round, seed } = current ?? openSharedRound(tx, workflows, shared, room);
    tx.update(RoundEntity, round, { playerCount });
    bettorIds.add(wallet.playerId);
    const bets = takeStakes(tx, round, { wallet, wagers, requestId: request.requestId, clientSeed });
    appendBetEvent(tx, wallet, 'BETS_PLACED', bets);
    return { round, seed, bets };
  };
}
