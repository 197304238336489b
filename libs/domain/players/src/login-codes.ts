import { Refusal } from '#core/common';
import { sql, type Transaction } from '#platform/database';
import { hashSecret, generateSecret } from './secrets.js';

const insertCode = sql<never, [codeHash: string, playerId: string, challenge: string]>(`
  INSERT INTO login_codes (code_hash, player_id, challenge, expires_at) VALUES ($1, $2, $3, now() + interval '1 min')`);
const deleteExpired = sql(`
  DELETE FROM login_codes WHERE code_hash = ANY(ARRAY(
    SELECT code_hash FROM login_codes WHERE expires_at < now() ORDER BY expires_at LIMIT 10 FOR UPDATE SKIP LOCKED))`);
const deleteCode = sql<{ playerId: string }, [codeHash: string, challenge: string]>(`
  DELETE FROM login_codes WHERE code_hash = $1 AND challenge = $2 AND expires_at > now() RETURNING player_id`);

/** A code travels in a URL, so it works only with the secret whose SHA-256 is the challenge, as in PKCE. */
export async function issueLoginCode(tx: Transaction, playerId: string, challenge: string): Promise<string> {
  const code = generateSecret();
  await tx.query(deleteExpired);
  await tx.query(insertCode, hashSecret(code), playerId, challenge);
  return code;
}

/** Consumes the code, and returns its player's id. */
export async function redeemLoginCode(tx: Transaction, code: string, verifier: string): Promise<string> {
  const [taken] = await tx.query(deleteCode, hashSecret(code), hashSecret(verifier));
  if (taken) return taken.playerId;
  throw new Refusal(
    'NOT_FOUND',
    'The code is unknown, used or expired, or belongs to another verifier. Sign in again.',
  );
}
