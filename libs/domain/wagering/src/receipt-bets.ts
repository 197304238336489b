import type { Queryable } from '#platform/database';
import { findGame } from '#core/games';
import { type Bet, BETS_PER_CHUNK, readPlayerBetChunk } from './bet.js';
import { listPlayerBets } from './bet-history.service.js';
import type { Round } from './round.js';

/**
 * The player's bets for the receipt of the bet at `position`. Past their first chunk in a draw game, these are the
 * chunk that starts at `position`, after their first bet, which supplied their client seed.
 */
export async function readReceiptBets(db: Queryable, playerId: string, round: Round, position = 0): Promise<Bet[]> {
  const roundId = round.id;
  // A table game's receipt is checked against a replay of the whole round.
  if (findGame(round.game)?.shape !== 'draw') return listPlayerBets(db, playerId, roundId);
  const firstChunk = await readPlayerBetChunk(db, playerId, { roundId, position: 0 });
  if (position <= (firstChunk[BETS_PER_CHUNK - 1]?.position ?? Infinity)) return firstChunk;
  return [...firstChunk.slice(0, 1), ...(await readPlayerBetChunk(db, playerId, { roundId, position }))];
}
