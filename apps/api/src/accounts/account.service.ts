import { Injectable } from '@nestjs/common';
import {
  type AuditContext,
  type Account,
  createDiscordIdentity,
  findAccount,
  findPlayerByIdentity,
  setSuspended,
  type AccountReport,
  searchAccounts,
} from '#domain/players';
import { Database } from '#platform/database';

@Injectable()
export class AccountService {
  constructor(private readonly database: Database) {}

  async findDiscordAccount(userId: string): Promise<Account | undefined> {
    const player = await findPlayerByIdentity(this.database, createDiscordIdentity(userId));
    return player && findAccount(this.database, player.id);
  }

  findAccount(id: string): Promise<Account | undefined> {
    return findAccount(this.database, id);
  }

  searchAccounts(text: string, before: string | undefined, limit: number): Promise<AccountReport[]> {
    return this.database.runAggregateRead((tx) => searchAccounts(tx, text, { before, limit }));
  }

  reinstatePlayer(id: string, audit: AuditContext): Promise<Account> {
    return this.database.transaction((tx) => setSuspended(tx, audit, id, false));
  }
}
