import { Injectable } from '@nestjs/common';
import { type LedgerEntry, listLedgerEntries } from '#domain/ledger';
import { type AuditContext, adjustBalance, type Adjustment } from '#domain/players';
import { Database } from '#platform/database';

@Injectable()
export class WalletService {
  constructor(private readonly database: Database) {}

  listLedgerEntries(playerId: string, before: number, limit: number): Promise<LedgerEntry[]> {
    return listLedgerEntries(this.database, playerId, before, limit);
  }

  adjustBalance(request: Parameters<typeof adjustBalance>[2], audit: AuditContext): Promise<Adjustment> {
    return this.database.transaction((tx) => adjustBalance(tx, audit, request));
  }
}
