import { Module } from '@nestjs/common';
import { PlayersModule } from '#domain/players';
import { CallerService } from './caller.service.js';
import { CookieRenewalService } from './cookie-renewal.service.js';
import { CookieService } from './cookie.service.js';
import { OriginPolicy } from './origin-policy.js';
import { TokenWatcher } from './token-watcher.js';

@Module({
  imports: [PlayersModule],
  providers: [CallerService, CookieService, CookieRenewalService, OriginPolicy, TokenWatcher],
  exports: [PlayersModule, CallerService, CookieService, CookieRenewalService, OriginPolicy, TokenWatcher],
})
export class AccessModule {}
