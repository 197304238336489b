import type { Queryable } from '#platform/database';
import { encodeCursor } from '#platform/events';
import { readWallet } from '#domain/ledger';
import { readPlayer } from '#domain/players';
import type { PlayerModel } from './player.model.js';

export async function readPlayerSnapshot(db: Queryable, playerId: string): Promise<PlayerModel> {
  const player = await readPlayer(db, playerId);
  const wallet = await readWallet(db, playerId);
  return { ...player, wallet, cursor: encodeCursor(playerId, wallet.lastEvent) };
}
