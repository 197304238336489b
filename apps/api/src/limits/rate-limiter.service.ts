import type { IncomingMessage } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import { Injectable, Inject } from '@nestjs/common';
import type { TokenBucket } from 'limiter';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#core/common';
import { CallerService } from '../access/caller.service.js';
import { type ApiConfig, apiConfig } from '../api.config.js';
import { getClientAddress } from './address.js';
import { type LimitsConfig, limitsConfig } from './limits.config.js';
import { RateLimiter, createFullBucket, type Quota } from './rate-limiter.js';

/** An entry takes about 500 bytes. An evicted limiter restarts with a full bucket. */
const MAX_CACHED_LIMITERS = 50_000;

/** A key acts for a whole community. */
const KEY_QUOTA_MULTIPLIER = 10;

function createQuotas(limits: LimitsConfig): Record<Quota['kind'], Quota> {
  const requests = limits.CROUPIER_REQUESTS_PER_SECOND;
  const scaleLoginQuota = (kind: Quota['kind'], multiplier: number): Quota => ({
    kind,
    requests: requests * multiplier,
    sockets: limits.CROUPIER_SOCKETS_PER_LOGIN * multiplier,
    subscriptions: limits.CROUPIER_SUBSCRIPTIONS_PER_LOGIN * multiplier,
  });
  return {
    login: scaleLoginQuota('login', 1),
    key: scaleLoginQuota('key', KEY_QUOTA_MULTIPLIER),
    address: {
      kind: 'address',
      requests,
      sockets: limits.CROUPIER_SOCKETS_PER_ADDRESS,
      subscriptions: limits.CROUPIER_SUBSCRIPTIONS_PER_ADDRESS,
    },
  };
}

/** Selects the rate limiter of a request. It grants no access: the guard still authenticates every request. */
@Injectable()
export class RateLimiterService {
  private readonly byToken = new LRUCache<string, RateLimiter>({ max: MAX_CACHED_LIMITERS });
  private readonly byAddress = new LRUCache<string, RateLimiter>({
    max: MAX_CACHED_LIMITERS,
    memoMethod: (address) => new RateLimiter(this.quotas.address, address, this.slotCounts),
  });

  private readonly signInBuckets = new LRUCache<string, TokenBucket>({
    max: MAX_CACHED_LIMITERS,
    memoMethod: () => createFullBucket(this.signInsPerHour, this.signInsPerHour, 'hour'),
  });
  private readonly slotCounts = new Map<string, number>();
  private readonly quotas;
  private readonly signInsPerHour;
  private readonly isTrustedProxy;

  constructor(
    private readonly callers: CallerService,
    @Inject(apiConfig.KEY) config: ApiConfig,
    @Inject(limitsConfig.KEY) limits: LimitsConfig,
  ) {
    this.quotas = createQuotas(limits);
    this.signInsPerHour = limits.CROUPIER_SIGN_INS_PER_HOUR;
    this.isTrustedProxy = proxyAddr.compile(config.CROUPIER_TRUSTED_PROXIES);
  }

  /** Counts a sign-in attempt that is not authenticated by a key. */
  countSignIn(request: IncomingMessage): void {
    const bucket = this.signInBuckets.memo(getClientAddress(request, this.isTrustedProxy));
    if (bucket.tryRemoveTokens(1)) return;
    const message = `One address may sign in ${this.signInsPerHour} times an hour. Try again later.`;
    throw new Refusal('TOO_MANY_SIGN_INS', message, Date.now() + bucket.getWaitTime(1));
  }

  /** Returns the limiter of `token` if it has been authenticated, and otherwise that of the client address. */
  getLimiter(token: string | undefined, request: IncomingMessage): RateLimiter {
    return (
      (token === undefined ? undefined : this.byToken.get(token)) ??
      this.byAddress.memo(getClientAddress(request, this.isTrustedProxy))
    );
  }

  /** Counts one request. Returns a promise only if `token` is not cached. */
  admit(token: string | undefined, request: IncomingMessage): RateLimiter | Promise<RateLimiter> {
    const rateLimiter = this.getLimiter(token, request);
    rateLimiter.consumeTokens();
    return token !== undefined && rateLimiter.quota.kind === 'address'
      ? this.resolveTokenLimiter(token, rateLimiter)
      : rateLimiter;
  }

  /** Call when `token` is no longer valid. */
  evictToken(token: string): void {
    this.byToken.delete(token);
  }

  /** The address is charged for the token lookup, and refunded if the token is valid. */
  private async resolveTokenLimiter(token: string, addressLimiter: RateLimiter): Promise<RateLimiter> {
    const { login, key } = await this.callers.identify(token);
    const id = (login ?? key)?.id;
    if (id === undefined) return addressLimiter;
    addressLimiter.refundToken();
    const tokenLimiter =
      this.byToken.get(token) ?? new RateLimiter(key ? this.quotas.key : this.quotas.login, id, this.slotCounts);
    // A copy, because a slice would keep the whole header that it came from in memory.
    this.byToken.set(Buffer.from(token).toString(), tokenLimiter);
    tokenLimiter.consumeTokens();
    return tokenLimiter;
  }
}
