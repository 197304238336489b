import { Injectable } from '@nestjs/common';
import { Database } from '#platform/database';
import { type UnverifiedPrincipal, findKey, isKeySecret, LoginService } from '#domain/players';
import type { Caller } from './caller.js';

@Injectable()
export class CallerService {
  constructor(
    private readonly database: Database,
    private readonly logins: LoginService,
  ) {}

  async identify(token: string | undefined, options?: { renew: boolean }): Promise<Caller> {
    if (token === undefined) return {};
    return isKeySecret(token)
      ? { key: await findKey(this.database, token) }
      : { login: await this.logins.findLogin(token, options) };
  }

  getCachedPrincipal(token: string | undefined): UnverifiedPrincipal | undefined {
    return token === undefined ? undefined : this.logins.getCachedPrincipal(token);
  }
}
