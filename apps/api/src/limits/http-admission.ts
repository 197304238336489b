import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest, preParsingHookHandler } from 'fastify';
import type { CallContext } from '../access/caller.js';
import { CookieService } from '../access/cookie.service.js';
import { toPublicError } from '../graphql/errors.js';
import type { RateLimiter } from './rate-limiter.js';
import { RateLimiterService } from './rate-limiter.service.js';

type AdmittedRequest = FastifyRequest & { callContext?: CallContext };

/** A rejected request has no `callContext`, but Mercurius needs one to report the error. */
export const getHttpContext = ({ callContext, raw }: AdmittedRequest): CallContext =>
  callContext ?? { token: undefined, incoming: raw };

/** Rate-limits every request to /graphql before its body is read. */
@Injectable()
export class HttpAdmission {
  constructor(
    http: HttpAdapterHost,
    private readonly rateLimiters: RateLimiterService,
    private readonly cookies: CookieService,
  ) {
    http.httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
      if (route.url === '/graphql') route.preParsing = this.admit;
    });
  }

  private readonly admit: preParsingHookHandler = (request: AdmittedRequest, _reply, _body, done) => {
    const { headers, raw: incoming } = request;
    const token = this.cookies.readToken(headers.authorization, headers);
    const proceed = (rateLimiter: RateLimiter): void => {
      request.callContext = { token, incoming, rateLimiter };
      done();
    };
    const admitted = this.rateLimiters.admit(token, incoming);
    if (admitted instanceof Promise) admitted.then(proceed, (error: unknown) => done(toPublicError(error)));
    else proceed(admitted);
  };
}
