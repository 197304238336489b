import { quoteText, Refusal } from '#core/common';
import { isId, type Queryable, sql, type Transaction } from '#platform/database';
import { ACCESS_REVOKED_NOTIFICATION, endPlayerLogins } from './login.service.js';
import { type AuditContext, recordOperatorAction } from './operator-actions.js';
import type { Player } from './player.js';
import { PlayerEntity } from './player.entity.js';

/** A player as an operator sees one. */
export interface Account extends Player {
  readonly suspended: boolean;
}

const selectAccount = sql<Account, [id: string]>('SELECT id, name, kind, suspended FROM players WHERE id = $1');

export async function findAccount(db: Queryable, id: string): Promise<Account | undefined> {
  return isId(id) ? (await db.query(selectAccount, id))[0] : undefined;
}

export async function requireAccount(db: Queryable, id: string): Promise<Account> {
  const account = await findAccount(db, id);
  if (!account) throw new Refusal('NOT_FOUND', `No player has the id ${quoteText(id)}.`);
  return account;
}

/** Open rounds and transfers run their course. `PlayerSuspensionService` also frees the player's seats. */
export async function setSuspended(
  tx: Transaction,
  by: AuditContext,
  id: string,
  suspended: boolean,
): Promise<Account> {
  const account = { ...(await requireAccount(tx, id)), suspended };
  await tx.getRepository(PlayerEntity).update(id, { suspended });
  await recordOperatorAction(tx, by, suspended ? 'suspend player' : 'reinstate player', id);
  if (!suspended) return account;
  // A guest's login is the only way into the account, so it is kept for a reinstatement.
  if (account.kind !== 'GUEST') await endPlayerLogins(tx, id);
  tx.notifyAfterCommit(ACCESS_REVOKED_NOTIFICATION);
  return account;
}
