import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { indexByKey, Refusal } from '#core/common';
import { Database, createId, sql, type Transaction } from '#platform/database';
import { getRequiredGuildId } from '#core/discord';
import { MEMBERSHIP_CHECK_INTERVAL, MEMBERSHIP_MAX_AGE } from './guild-membership.js';
import { loginConfig } from './login.config.js';
import { LoginEntity } from './login.entity.js';
import { IS_RENEWAL_DUE, LoginRenewals } from './login-renewals.js';
import { hashSecret, generateSecret } from './secrets.js';

export interface Login {
  readonly id: string;
  readonly playerId: string;
  /** As of the lookup. */
  readonly remainingMs: number;
  readonly isRenewalDue?: boolean;
}

/** The player that a request acts for. */
export interface UnverifiedPrincipal {
  readonly playerId: string;
  /** The hash of a cached token. The request's transaction must pass it to `verifyLogins`. */
  readonly unconfirmedHash?: string;
}

export class LoginEndedError extends Error {
  override readonly name = 'LoginEnded';
}

export interface IssuedLogin {
  /** It is not stored. */
  readonly token: string;
  readonly expiresAt: number;
}

/** Published when a key is revoked or a player locked out, so any token may be invalid. */
export const ACCESS_REVOKED_NOTIFICATION = 'access-ended';

const MAX_CACHED_PRINCIPALS = 50_000;

// The lock makes a suspension either come first, or see this login and end it.
// `$6` is whether a Discord user's login ends with its membership verification, which nothing can repeat.
const insertLogin = sql<
  { expiresAt: number },
  [
    id: string,
    tokenHash: string,
    playerId: string,
    keyId: string | null,
    lifetimeSeconds: number,
    endsWithVerification: boolean,
  ]
>(`
  INSERT INTO logins (id, token_hash, player_id, key_id, lifetime_seconds, expires_at, membership_check_at)
  SELECT $1, $2, id, $4, $5::int, now() + $5::int * interval '1 s',
    CASE WHEN kind = 'DISCORD' THEN now() + ${MEMBERSHIP_CHECK_INTERVAL} END
  FROM players WHERE id = $3 AND NOT suspended FOR SHARE
  RETURNING least(expires_at, CASE WHEN $6 AND membership_check_at IS NOT NULL THEN now() + ${MEMBERSHIP_MAX_AGE} END)
    AS expires_at`);
// In the lookups, `$2` is CROUPIER_LOGIN_SECONDS and `$3` is whether Discord users must be members of a guild.
const IS_VALID = `expires_at > now() AND NOT (
    SELECT suspended OR ($3 AND kind = 'DISCORD' AND membership_verified_at <= now() - ${MEMBERSHIP_MAX_AGE})
    FROM players WHERE id = player_id)
  AND (key_id IS NULL OR (SELECT revoked_at IS NULL FROM api_keys WHERE id = key_id))`;
const selectLogins = sql<
  Login & { tokenHash: string },
  [hashes: readonly string[], lifetimeSeconds: number, requiresMembership: boolean]
>(`
  SELECT id, token_hash, player_id, ceil(extract(epoch FROM expires_at - now()) * 1000)::bigint AS remaining_ms,
    ${IS_RENEWAL_DUE} AS is_renewal_due
  FROM logins WHERE token_hash = ANY($1) AND ${IS_VALID}`);
// Usually no rows. OFFSET 0 keeps the subquery a single index lookup for each hash.
const selectEndedOrDue = sql<
  { hash: string; hasEnded: boolean },
  [hashes: readonly string[], lifetimeSeconds: number, requiresMembership: boolean]
>(`
  SELECT hash, is_due IS NULL AS has_ended FROM unnest($1::text[]) AS hash LEFT JOIN LATERAL (
    SELECT ${IS_RENEWAL_DUE} AS is_due FROM logins WHERE token_hash = hash AND ${IS_VALID} OFFSET 0
  ) AS login ON true WHERE is_due IS NOT FALSE`);
// Each new login deletes a few expired ones, which keeps the table bounded without a job of its own.
const deleteExpired = sql(`
  DELETE FROM logins WHERE id = ANY(ARRAY(
    SELECT id FROM logins WHERE expires_at < now() ORDER BY expires_at LIMIT 10 FOR UPDATE SKIP LOCKED))`);

export const createSuspendedRefusal = (): Refusal =>
  new Refusal('SUSPENDED', 'An operator has suspended this account.');

export async function endPlayerLogins(tx: Transaction, playerId: string): Promise<void> {
  await tx.getRepository(LoginEntity).delete({ playerId });
}

@Injectable()
export class LoginService {
  readonly lifetimeSeconds: number;
  private readonly requiresMembership: boolean;
  private readonly renewals: LoginRenewals;
  private readonly principalCache = new LRUCache<string, UnverifiedPrincipal>({ max: MAX_CACHED_PRINCIPALS });
  private pendingQuery: Promise<unknown> = Promise.resolve();
  // Lookups that arrive during a query share the next. Each is fresh, so an ended login stops working at once.
  private readonly loader = new DataLoader((hashes: readonly string[]) => this.load(hashes), {
    cache: false,
    batchScheduleFn: (send) => void this.pendingQuery.then(() => setImmediate(send)),
    maxBatchSize: 1_000,
  });

  constructor(
    private readonly database: Database,
    @Inject(loginConfig.KEY) private readonly config: ConfigType<typeof loginConfig>,
  ) {
    this.lifetimeSeconds = config.CROUPIER_LOGIN_SECONDS;
    this.requiresMembership = getRequiredGuildId(config) !== undefined;
    this.renewals = new LoginRenewals(database, this.lifetimeSeconds);
  }

  get renewalIntervalMs(): number {
    return this.renewals.intervalMs;
  }

  /** `keyId` is the integration key that requests it, if any. A Discord user's membership must be freshly verified. */
  async issueLogin(tx: Transaction, playerId: string, keyId: string | null = null): Promise<IssuedLogin> {
    const token = generateSecret();
    const endsWithVerification = this.requiresMembership && !this.config.CROUPIER_DISCORD_BOT_TOKEN;
    const values = [
      createId(),
      hashSecret(token),
      playerId,
      keyId,
      this.lifetimeSeconds,
      endsWithVerification,
    ] as const;
    const [issued] = await tx.query(insertLogin, ...values);
    if (!issued) throw createSuspendedRefusal();
    await tx.query(deleteExpired);
    return { token, expiresAt: issued.expiresAt };
  }

  /** Counts as a use of the login, which renews it, unless `renew` is false. */
  async findLogin(token: string, { renew = true } = {}): Promise<Login | undefined> {
    const tokenHash = hashSecret(token);
    const login = await this.loader.load(tokenHash);
    if (renew && login?.isRenewalDue) this.renewals.scheduleRenewal(tokenHash);
    return login;
  }

  /** Saves a lookup, and grants nothing until `verifyLogins` accepts it. */
  getCachedPrincipal(token: string): UnverifiedPrincipal | undefined {
    return this.principalCache.get(hashSecret(token));
  }

  /** Checks and renews the logins among a transaction's other reads. Returns a predicate for valid principals. */
  async verifyLogins(
    tx: Transaction,
    principals: readonly UnverifiedPrincipal[],
  ): Promise<(principal: UnverifiedPrincipal) => boolean> {
    const hashes = principals.map(({ unconfirmedHash }) => unconfirmedHash).filter((hash) => hash !== undefined);
    const rows = await tx.query(selectEndedOrDue, hashes, this.lifetimeSeconds, this.requiresMembership);
    const ended = new Set<string>();
    for (const { hash, hasEnded } of rows) {
      if (hasEnded) ended.add(hash);
      else this.renewals.scheduleRenewal(hash);
    }
    for (const hash of ended) this.principalCache.delete(hash);
    return ({ unconfirmedHash }) => unconfirmedHash === undefined || !ended.has(unconfirmedHash);
  }

  /** Publishes the login's id, so that every process closes its sockets. */
  endLogin(loginId: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      await tx.getRepository(LoginEntity).delete(loginId);
      tx.notifyAfterCommit(loginId);
    });
  }

  private async load(hashes: readonly string[]): Promise<(Login | undefined)[]> {
    const found = this.database.query(selectLogins, hashes, this.lifetimeSeconds, this.requiresMembership);
    this.pendingQuery = found.catch(() => undefined);
    const logins = indexByKey(await found, (login) => login.tokenHash);
    for (const [hash, { playerId }] of logins) this.principalCache.set(hash, { playerId, unconfirmedHash: hash });
    return hashes.map((tokenHash) => logins.get(tokenHash));
  }
}
