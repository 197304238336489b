import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { createApiError, createUnauthenticatedError } from '../graphql/errors.js';
import { RateLimiterService } from '../limits/rate-limiter.service.js';
import { type Audience, AUDIENCES, DEFERS_LOGIN_CHECK } from './allow.js';
import { getCallContext, type Caller } from './caller.js';
import { CallerService } from './caller.service.js';
import { CookieRenewalService } from './cookie-renewal.service.js';

function getAudience({ login, key }: Caller): Audience | undefined {
  if (key) return key.kind === 'OPERATOR' ? 'operator' : 'integration';
  return login && 'player';
}

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly callers: CallerService,
    private readonly rateLimiters: RateLimiterService,
    private readonly cookieRenewal: CookieRenewalService,
  ) {}

  async canActivate(execution: ExecutionContext): Promise<boolean> {
    const allowed = this.reflector.get<Audience[] | undefined>(AUDIENCES, execution.getHandler());
    if (allowed === undefined) throw createApiError('FORBIDDEN', 'Nobody may call this.');
    // Combined with another audience, `anyone` makes authentication optional.
    const isPublic = allowed.includes('anyone');
    if (isPublic && allowed.length === 1) return true;

    const context = getCallContext(execution);
    if (!context.caller && this.reflector.get<true | undefined>(DEFERS_LOGIN_CHECK, execution.getHandler())) {
      context.principal = this.callers.getCachedPrincipal(context.token);
      if (context.principal) {
        this.cookieRenewal.renewOnReply(context);
        return true;
      }
    }
    const audience = getAudience((context.caller ??= await this.callers.identify(context.token)));
    if (!audience && context.token !== undefined) this.rateLimiters.evictToken(context.token);
    if (audience === 'player') this.cookieRenewal.renewOnReply(context);
    if (isPublic || (audience && allowed.includes(audience))) return true;
    if (audience)
      throw createApiError('FORBIDDEN', `This is for ${allowed.map((name) => `${name}s`).join(' and ')} only.`);
    throw createUnauthenticatedError();
  }
}
