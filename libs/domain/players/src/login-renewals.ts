import { type Queryable, sql } from '#platform/database';
import { logger } from '#platform/config';

const MAX_RENEWAL_INTERVAL_SECONDS = 3_600;
/** A short lifetime is renewed when this fraction of it has passed. */
const RENEWAL_FRACTION = 0.1;

/** In these fragments, `$2` is CROUPIER_LOGIN_SECONDS. A login never gets a longer lifetime than it was issued with. */
const LIFETIME = "least(lifetime_seconds, $2::int) * interval '1 s'";
export const IS_RENEWAL_DUE = `expires_at < now() + ${LIFETIME}
  - least(${LIFETIME} * ${RENEWAL_FRACTION}, interval '${MAX_RENEWAL_INTERVAL_SECONDS} s')`;

// A locked login is skipped, so that this cannot deadlock. Its next use renews it.
const updateExpiry = sql<never, [hashes: readonly string[], lifetimeSeconds: number]>(`
  UPDATE logins SET expires_at = now() + ${LIFETIME} WHERE id = ANY(ARRAY(
    SELECT id FROM logins WHERE token_hash = ANY($1) AND ${IS_RENEWAL_DUE} FOR UPDATE SKIP LOCKED))`);

/** Extends logins in the background, one statement at a time, so that no request waits for the write. */
export class LoginRenewals {
  /** The shortest time between two renewals of a login. */
  readonly intervalMs: number;
  private readonly pendingHashes = new Set<string>();
  private isWriting = false;

  constructor(
    private readonly database: Queryable,
    private readonly lifetimeSeconds: number,
  ) {
    this.intervalMs = Math.ceil(Math.min(lifetimeSeconds * RENEWAL_FRACTION, MAX_RENEWAL_INTERVAL_SECONDS) * 1_000);
  }

  /** `tokenHash` must be of a login that has just been seen to work. */
  scheduleRenewal(tokenHash: string): void {
    this.pendingHashes.add(tokenHash);
    if (this.isWriting) return;
    this.isWriting = true;
    setImmediate(() => void this.writeRenewals());
  }

  private async writeRenewals(): Promise<void> {
    while (this.pendingHashes.size > 0) {
      const hashes = [...this.pendingHashes];
      this.pendingHashes.clear();
      await this.database.query(updateExpiry, hashes, this.lifetimeSeconds).catch((error: unknown) => {
        logger.warn({ err: error, loginCount: hashes.length }, 'Renewing logins failed; their next use retries');
      });
    }
    this.isWriting = false;
  }
}
