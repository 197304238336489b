import { z } from 'zod';
import { getDiscordHeaders } from '#domain/players';
import { logger } from '#platform/config';
import { buildAlertMessage } from './message.js';
import type { StuckItem } from './stuck.js';

export const POST_TIMEOUT_MS = 10_000;
const MAX_RETRY_AFTER_MS = 3_600_000;

export type PostResult = 'delivered' | 'deleted' | { readonly retryAfterMs: number };

const rateLimitSchema = z.object({ retry_after: z.number() });

/** Both the Retry-After header and the `retry_after` of a 429's body are in seconds. */
async function readRetryAfterMs(response: Response): Promise<number> {
  const body: unknown = response.status === 429 ? await response.json().catch(() => undefined) : undefined;
  const bodySeconds = rateLimitSchema.safeParse(body).data?.retry_after ?? 0;
  const headerSeconds = Number(response.headers.get('retry-after')) || 0;
  return Math.min(Math.ceil(Math.max(bodySeconds, headerSeconds) * 1_000), MAX_RETRY_AFTER_MS);
}

/** `url` is a secret, and is never logged. */
export async function postAlert(url: URL, stuck: readonly StuckItem[], publicUrl?: string): Promise<PostResult> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...getDiscordHeaders(publicUrl) },
      body: JSON.stringify(buildAlertMessage(stuck)),
      redirect: 'manual',
      signal: AbortSignal.timeout(POST_TIMEOUT_MS),
    });
    const retryAfterMs = await readRetryAfterMs(response);
    if (!response.bodyUsed) await response.body?.cancel();
    if (response.ok) return 'delivered';
    logger.warn({ status: response.status }, 'The alert webhook refused a message');
    return response.status === 404 ? 'deleted' : { retryAfterMs };
  } catch (error) {
    logger.warn({ err: error }, 'The alert webhook did not answer');
    return { retryAfterMs: 0 };
  }
}
