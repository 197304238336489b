import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { LoginService } from '#domain/players';
import type { CallContext } from './caller.js';
import { CookieService } from './cookie.service.js';

const MAX_CACHED_TOKENS = 50_000;

const getExpiry = ({ lifetimeSeconds }: LoginService): number => Date.now() + lifetimeSeconds * 1_000;

/**
 * Sets the login cookie again, so that the browser keeps it for as long as the login is renewed. It keeps its own
 * schedule, because the login may have been renewed on a socket or by another process.
 */
@Injectable()
export class CookieRenewalService {
  private readonly recentlyRenewed: LRUCache<string, true>;

  constructor(
    private readonly logins: LoginService,
    private readonly cookies: CookieService,
  ) {
    this.recentlyRenewed = new LRUCache({ max: MAX_CACHED_TOKENS, ttl: logins.renewalIntervalMs });
  }

  /** `token` must be a login token, not a key. */
  renewOnReply({ token, reply, caller }: CallContext): void {
    if (token === undefined || reply?.request.headers.cookie === undefined) return;
    if (this.recentlyRenewed.has(token) && !caller?.login?.isRenewalDue) return;
    if (this.cookies.login.read(reply.request.headers) !== token) return;
    // A copy, because a slice would retain the whole Cookie header.
    this.recentlyRenewed.set(Buffer.from(token).toString(), true);
    this.cookies.login.set(reply, token, getExpiry(this.logins));
  }

  /** Header lines that renew the login cookie in the response to a WebSocket upgrade. */
  getUpgradeHeaders({ headers }: IncomingMessage): string[] {
    const token = this.cookies.login.read(headers);
    if (token === undefined || !this.logins.getCachedPrincipal(token)) return [];
    return [`Set-Cookie: ${this.cookies.login.serialize(token, getExpiry(this.logins))}`];
  }
}
