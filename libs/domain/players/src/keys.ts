import { z } from 'zod';
import { parseInput, assertDefined, quoteText, Refusal } from '#core/common';
import { isId, createId, type Queryable, sql, type Transaction } from '#platform/database';
import { ACCESS_REVOKED_NOTIFICATION } from './login.service.js';
import { type AuditContext, recordOperatorAction } from './operator-actions.js';
import { hashSecret, generateSecret } from './secrets.js';
import type { ApiKeyEntity, KeyKind } from './api-key.entity.js';

export type ApiKey = Omit<ApiKeyEntity, 'secretHash'>;

export interface NewKey {
  readonly key: ApiKey;
  readonly secret: string;
}

/** No player's token has a dot in it. */
const KEY_PREFIX = 'croupier.';

export const keyNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9._-]{0,39}$/, 'must be 1 to 40 letters, digits, dots, dashes or underscores');

const COLUMNS = 'id, kind, name, created_at, revoked_at';
const insertKey = sql<ApiKey, [id: string, kind: KeyKind, name: string, secretHash: string]>(`
  INSERT INTO api_keys (id, kind, name, secret_hash) VALUES ($1, $2, $3, $4) RETURNING ${COLUMNS}`);
const selectBySecret = sql<ApiKey, [secretHash: string]>(
  `SELECT ${COLUMNS} FROM api_keys WHERE secret_hash = $1 AND revoked_at IS NULL`,
);
const selectAll = sql<ApiKey>(`SELECT ${COLUMNS} FROM api_keys ORDER BY id`);
const updateRevoked = sql<ApiKey, [id: string]>(`
  UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1 RETURNING ${COLUMNS}`);

export const isKeySecret = (token: string): boolean => token.startsWith(KEY_PREFIX);

/** The secret is returned, and not stored. */
export async function createKey(tx: Transaction, by: AuditContext, kind: KeyKind, name: string): Promise<NewKey> {
  const secret = KEY_PREFIX + generateSecret();
  const [row] = await tx.query(
    insertKey,
    createId(),
    kind,
    parseInput(keyNameSchema, name, 'name'),
    hashSecret(secret),
  );
  const key = assertDefined(row, `new key with name=${name}`);
  await recordOperatorAction(tx, by, 'create key', key.id);
  return { key, secret };
}

/** The logins that an integration obtained with the key end with it. */
export async function revokeKey(tx: Transaction, by: AuditContext, id: string): Promise<ApiKey> {
  const [key] = isId(id) ? await tx.query(updateRevoked, id) : [];
  if (!key) throw new Refusal('NOT_FOUND', `No key has the id ${quoteText(id)}.`);
  await recordOperatorAction(tx, by, 'revoke key', id);
  tx.notifyAfterCommit(ACCESS_REVOKED_NOTIFICATION);
  return key;
}

export async function findKey(db: Queryable, secret: string): Promise<ApiKey | undefined> {
  return (await db.query(selectBySecret, hashSecret(secret)))[0];
}

export function listKeys(db: Queryable): Promise<ApiKey[]> {
  return db.query(selectAll);
}
