import { type Interval, TokenBucket } from 'limiter';
import { LimitError } from './limit-error.js';

const BURST_SECONDS = 10;
/** Above the request rate, so that a client receives RATE_LIMITED errors before it is disconnected. */
const MESSAGES_PER_REQUEST = 3;

export function createFullBucket(bucketSize: number, tokensPerInterval: number, interval: Interval): TokenBucket {
  return Object.assign(new TokenBucket({ bucketSize, tokensPerInterval, interval }), { content: bucketSize });
}

const createRateBucket = (rate: number): TokenBucket => createFullBucket(rate * BURST_SECONDS, rate, 'second');

export interface Quota {
  readonly kind: 'login' | 'key' | 'address';
  /** Per second. */
  readonly requests: number;
  readonly sockets: number;
  readonly subscriptions: number;
}

const SLOT_ERROR_CODES = { sockets: 'TOO_MANY_SOCKETS', subscriptions: 'TOO_MANY_SUBSCRIPTIONS' } as const;

/** Per-process limits of one login, key or anonymous client address. */
export class RateLimiter {
  private readonly requests: TokenBucket;
  private messages: TokenBucket | undefined;

  constructor(
    readonly quota: Quota,
    private readonly id: string,
    /** Shared by all limiters, so that evicting one does not lose the count of what is open. */
    private readonly slotCounts: Map<string, number>,
  ) {
    this.requests = createRateBucket(quota.requests);
  }

  consumeTokens(requests = 1): void {
    if (this.requests.tryRemoveTokens(requests)) return;
    const message = `One ${this.quota.kind} may make ${this.quota.requests} requests a second. Try again shortly.`;
    // The retry also consumes one token on admission.
    throw new LimitError('RATE_LIMITED', message, Math.max(1, this.requests.getWaitTime(requests + 1)));
  }

  refundToken(): void {
    this.requests.content += 1;
  }

  tryConsumeMessage(): boolean {
    return (this.messages ??= createRateBucket(this.quota.requests * MESSAGES_PER_REQUEST)).tryRemoveTokens(1);
  }

  /** Acquires a slot for `resource`, and returns an idempotent release function. */
  acquireSlot(resource: keyof typeof SLOT_ERROR_CODES): () => void {
    const key = `${resource} ${this.id}`;
    const limit = this.quota[resource];
    const count = this.slotCounts.get(key) ?? 0;
    if (count >= limit)
      throw new LimitError(SLOT_ERROR_CODES[resource], `One ${this.quota.kind} may have ${limit} ${resource} open.`);
    this.slotCounts.set(key, count + 1);
    let isHeld = true;
    return () => {
      if (!isHeld) return;
      isHeld = false;
      const remaining = (this.slotCounts.get(key) ?? 1) - 1;
      if (remaining > 0) this.slotCounts.set(key, remaining);
      else this.slotCounts.delete(key);
    };
  }
}
