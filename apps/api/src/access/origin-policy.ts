import type { IncomingHttpHeaders } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import type { onRequestHookHandler } from 'fastify';
import { type ApiConfig, apiConfig } from '../api.config.js';

const LOCALHOST = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/;

@Injectable()
export class OriginPolicy {
  constructor(@Inject(apiConfig.KEY) private readonly config: ApiConfig) {}

  isAllowedOrigin(origin: string): boolean {
    return (
      origin === this.config.CROUPIER_PUBLIC_URL ||
      this.config.CROUPIER_ALLOWED_ORIGINS.includes(origin) ||
      (this.config.CROUPIER_LOCALHOST_ORIGINS && LOCALHOST.test(origin))
    );
  }

  /** Browsers send Origin with every POST and WebSocket upgrade. Other clients have no ambient cookie. */
  isAllowedRequest({ origin, host }: IncomingHttpHeaders): boolean {
    if (origin === undefined || this.isAllowedOrigin(origin)) return true;
    // Allow same-host pages, except the public host over plain HTTP.
    const pageHost = URL.parse(origin)?.host;
    return (
      pageHost !== undefined && pageHost === host && pageHost !== URL.parse(this.config.CROUPIER_PUBLIC_URL ?? '')?.host
    );
  }

  /** CSRF protection: CORS hides the response, but a cross-site form still sends the cookie. */
  readonly rejectDisallowedOrigin: onRequestHookHandler = (request, reply, done) => {
    if (this.isAllowedRequest(request.headers)) done();
    else {
      const message = 'This origin is not in CROUPIER_ALLOWED_ORIGINS.';
      void reply.code(403).send({ errors: [{ message, extensions: { code: 'FORBIDDEN' } }] });
    }
  };
}
