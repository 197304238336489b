import { deduplicate } from '#core/common';
import type { Transaction } from '#platform/database';
import { type LockedWallets, lockWallets } from '#domain/ledger';
import {
  type Bet,
  BETS_PER_CHUNK,
  type Round,
  addRoundToStatistics,
  listOpenBets,
  sumDecidedBets,
} from '#domain/wagering';

/** The open bets that one transaction pays or refunds, with their wallets locked. */
export interface BetChunk {
  readonly bets: readonly Bet[];
  readonly wallets: LockedWallets;
  /** Whether the round has no other open bet. */
  readonly isLast: boolean;
  /** Whether the chunk is all one player's, who has further open bets. */
  readonly splitsPlayer: boolean;
}

/**
 * Ends a chunk between two players, so that a player with at most BETS_PER_CHUNK bets gets one wallet lock and one
 * event. The bets' status is the only cursor, so any process can continue after a crash. The round must be locked.
 */
export async function lockNextChunk(tx: Transaction, roundId: string): Promise<BetChunk> {
  const openBets = await listOpenBets(tx, roundId, BETS_PER_CHUNK + 1);
  const nextPlayerId = openBets[BETS_PER_CHUNK]?.playerId;
  const boundary = openBets.findIndex(({ playerId }) => playerId === nextPlayerId);
  const bets = openBets.slice(0, boundary > 0 ? boundary : BETS_PER_CHUNK);
  const playerIds = deduplicate(bets.map(({ playerId }) => playerId));
  const [wallets] = await Promise.all([lockWallets(tx, playerIds), tx.readClock()]);
  return { bets, wallets, isLast: nextPlayerId === undefined, splitsPlayer: boundary === 0 };
}

/** Counts the round in the statistics of each player whose last open bet `chunk` has paid. */
export async function updatePaidPlayerStatistics(
  tx: Transaction,
  round: Round,
  chunk: BetChunk,
  isFirstChunk: boolean,
): Promise<void> {
  if (chunk.splitsPlayer) return;
  const betsByPlayer = Map.groupBy(chunk.bets, ({ playerId }) => playerId);
  // Chunks are ordered by player, so only the first can have bets in an earlier chunk.
  const resumedBet = isFirstChunk ? undefined : chunk.bets[0];
  for (const [playerId, bets] of betsByPlayer) {
    if (playerId !== resumedBet?.playerId) addRoundToStatistics(tx, round.game, playerId, bets);
  }
  if (!resumedBet) return;
  const sums = await sumDecidedBets(tx, resumedBet.playerId, round.id);
  addRoundToStatistics(tx, round.game, resumedBet.playerId, sums);
}
