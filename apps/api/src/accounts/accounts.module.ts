import { Module } from '@nestjs/common';
import { TableHostModule } from '#domain/table-host';
import { AccountService } from './account.service.js';
import { AccountsResolver } from './accounts.resolver.js';
import { KeyService } from './key.service.js';
import { KeysResolver } from './keys.resolver.js';

@Module({ imports: [TableHostModule], providers: [AccountService, AccountsResolver, KeyService, KeysResolver] })
export class AccountsModule {}
