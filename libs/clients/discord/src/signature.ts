import type { IncomingHttpHeaders } from 'node:http';
import { verifyKey } from 'discord-interactions';

/** Allowed clock skew. A replay within it reuses a request id, so it stakes nothing. */
const TOLERANCE_MS = 5 * 60_000;

/** Whether `body` has a valid signature with a timestamp within `TOLERANCE_MS`. */
export async function isSignedByDiscord(
  publicKey: string,
  headers: IncomingHttpHeaders,
  body: Buffer,
): Promise<boolean> {
  const { 'x-signature-ed25519': signature, 'x-signature-timestamp': seconds } = headers;
  if (typeof signature !== 'string' || typeof seconds !== 'string') return false;
  const isFresh = Math.abs(Date.now() - Number(seconds) * 1_000) <= TOLERANCE_MS;
  return isFresh && verifyKey(body, signature, seconds, publicKey);
}
