import type { Transaction } from '#platform/database';
import { createWallet, postGrant } from '#domain/ledger';
import { type DiscordUser } from '#core/discord';
import {
  createPlayer,
  findOrCreatePlayer,
  type Identity,
  type Player,
  type PlayerKind,
  renamePlayer,
  createDiscordIdentity,
  findAccount,
  selectValidName,
  createSuspendedRefusal,
} from '#domain/players';
import { createFirstSeeds } from '#domain/wagering';

/** A new player, with a wallet and seeds. */
export async function registerPlayer(
  tx: Transaction,
  kind: PlayerKind,
  name: string,
  welcomeChips: number,
): Promise<Player> {
  const player = await createPlayer(tx, kind, name);
  const wallet = await createWallet(tx, player.id);
  await tx.readClock();
  createFirstSeeds(tx, player.id);
  if (welcomeChips > 0) postGrant(tx, wallet, `${player.id}/welcome`, welcomeChips, 'Welcome chips');
  return player;
}

/** The real account of a Discord user or an integration's player, under its latest name. A new one has no chips. */
export async function findOrRegisterPlayer(tx: Transaction, identity: Identity, name: string): Promise<Player> {
  const player = await findOrCreatePlayer(tx, identity, () => registerPlayer(tx, identity.kind, name, 0));
  if ((await findAccount(tx, player.id))?.suspended) throw createSuspendedRefusal();
  return renamePlayer(tx, player, name);
}

/** Only for a user whom Discord itself has vouched for. Refuses one who is suspended. */
export function findOrRegisterDiscordUser(tx: Transaction, user: DiscordUser): Promise<Player> {
  return findOrRegisterPlayer(tx, createDiscordIdentity(user.id), selectValidName([user.global_name, user.username]));
}
