import { discordIdSchema } from '#core/discord';
import { parseInput, createTextSchema } from '#core/common';
import { type DatabaseSession, type Queryable, sql, type Transaction } from '#platform/database';
import type { Player } from './player.js';
import type { PlayerKind } from './player.entity.js';
import { IdentityEntity } from './identity.entity.js';

/** A player's external identity. */
export interface Identity {
  readonly kind: PlayerKind;
  readonly provider: string;
  readonly subject: string;
}

const DISCORD = 'discord';

const lockIdentity = sql<never, [provider: string, subject: string]>(
  "SELECT pg_advisory_xact_lock(hashtextextended($1::text || ' ' || $2::text, 0))",
);
const selectPlayer = sql<Player, [provider: string, subject: string]>(`
  SELECT id, name, kind FROM players
  WHERE id = (SELECT player_id FROM identities WHERE provider = $1 AND subject = $2)`);

/** Only for an id that Discord has authenticated: it gives access to that user's cash. */
export function createDiscordIdentity(userId: string): Identity {
  return { kind: 'DISCORD', provider: DISCORD, subject: parseInput(discordIdSchema, userId, 'Discord user') };
}

/** Each integration has ids of its own, so none can name a Discord user or another integration's player. */
export function createIntegrationIdentity(integration: string, externalId: string): Identity {
  const subject = parseInput(createTextSchema(128), externalId, 'externalId');
  return { kind: 'INTEGRATION', provider: `integration:${integration}`, subject };
}

export async function findPlayerByIdentity(
  db: Queryable,
  { provider, subject }: Identity,
): Promise<Player | undefined> {
  return (await db.query(selectPlayer, provider, subject))[0];
}

/** The identity's player, from `create` if there is none. Concurrent first sign-ins create one player. */
export async function findOrCreatePlayer(
  tx: Transaction,
  identity: Identity,
  create: () => Promise<Player>,
): Promise<Player> {
  await tx.query(lockIdentity, identity.provider, identity.subject);
  const existing = await findPlayerByIdentity(tx, identity);
  if (existing) return existing;
  const player = await create();
  await tx
    .getRepository(IdentityEntity)
    .insert({ provider: identity.provider, subject: identity.subject, playerId: player.id });
  return player;
}

export async function findDiscordId(db: DatabaseSession, playerId: string): Promise<string | undefined> {
  return (await db.getRepository(IdentityEntity).findOneBy({ playerId, provider: DISCORD }))?.subject;
}
