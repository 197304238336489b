import { z } from 'zod';
import { parseInput, assertDefined, createTextSchema } from '#core/common';
import { createId, type Queryable, sql, type Transaction } from '#platform/database';
import { PlayerEntity, type PlayerKind } from './player.entity.js';

export type Player = Pick<PlayerEntity, 'id' | 'name' | 'kind'>;

/** Names need not be unique: the id is what identifies a player. */
const nameSchema = z
  .string()
  .transform((name) => name.normalize().trim().replace(/\s+/g, ' '))
  .pipe(createTextSchema(32))
  .refine((name) => !/\p{Bidi_Control}/u.test(name), 'must not change the direction of text')
  .refine((name) => /[^\p{Default_Ignorable_Code_Point}\s]/u.test(name), 'must have a visible character');

const selectPlayer = sql<Player, [id: string]>('SELECT id, name, kind FROM players WHERE id = $1');

export async function createPlayer(tx: Transaction, kind: PlayerKind, name: string): Promise<Player> {
  const player = { id: createId(), name: parseInput(nameSchema, name, 'name'), kind };
  await tx.getRepository(PlayerEntity).insert(player);
  return player;
}

export async function renamePlayer(tx: Transaction, player: Player, newName: string): Promise<Player> {
  const name = parseInput(nameSchema, newName, 'name');
  if (name !== player.name) await tx.getRepository(PlayerEntity).update(player.id, { name });
  return { ...player, name };
}

/** For names from an identity provider, where the player cannot be prompted for another. */
export function selectValidName(candidates: readonly (string | null | undefined)[]): string {
  return candidates.map((name) => nameSchema.safeParse(name).data).find(Boolean) ?? 'Player';
}

export async function readPlayer(db: Queryable, id: string): Promise<Player> {
  return assertDefined((await db.query(selectPlayer, id))[0], `player with id=${id}`);
}
