import type { IncomingHttpHeaders } from 'node:http';
import { fastifyCookie } from '@fastify/cookie';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { IssuedLogin } from '#domain/players';
import { type ApiConfig, apiConfig } from '../api.config.js';

const getMaxAge = (expiresAt: number): number => Math.ceil((expiresAt - Date.now()) / 1_000);

class BrowserCookie {
  private readonly name: string;

  private readonly attributes;

  constructor(name: string, secure: boolean) {
    // Lax, because the browser returns from Discord by a cross-site redirect.
    this.attributes = { httpOnly: true, sameSite: 'lax', path: '/', secure } as const;
    // The `__Host-` prefix stops a sibling subdomain from setting a cookie of this name.
    this.name = secure ? `__Host-${name}` : name;
  }

  read({ cookie }: IncomingHttpHeaders): string | undefined {
    return cookie === undefined ? undefined : fastifyCookie.parse(cookie)[this.name];
  }

  set(reply: FastifyReply, value: string, expiresAt: number): void {
    reply.setCookie(this.name, value, { ...this.attributes, maxAge: getMaxAge(expiresAt) });
  }

  /** The value of a Set-Cookie header, for a response that Fastify does not send. */
  serialize(value: string, expiresAt: number): string {
    return fastifyCookie.serialize(this.name, value, { ...this.attributes, maxAge: getMaxAge(expiresAt) });
  }

  clear(reply: FastifyReply): void {
    reply.clearCookie(this.name, this.attributes);
  }
}

@Injectable()
export class CookieService {
  readonly login: BrowserCookie;
  readonly signInAttempt: BrowserCookie;

  constructor(@Inject(apiConfig.KEY) config: ApiConfig) {
    const secure = config.CROUPIER_PUBLIC_URL?.startsWith('https:') ?? false;
    this.login = new BrowserCookie('croupier_login', secure);
    this.signInAttempt = new BrowserCookie('croupier_sign_in', secure);
  }

  /** A bearer token takes precedence even if it is invalid, so that a request never acts as the cookie's player. */
  readToken(authorization: unknown, headers: IncomingHttpHeaders): string | undefined {
    const bearer = typeof authorization === 'string' ? /^\s*bearer\s+(\S+)\s*$/i.exec(authorization)?.[1] : undefined;
    return bearer ?? this.login.read(headers);
  }

  /** `reply` is undefined on a WebSocket, where no cookie can be set. */
  setLoginCookie(reply: FastifyReply | undefined, { token, expiresAt }: IssuedLogin): void {
    if (reply) this.login.set(reply, token, expiresAt);
  }
}
