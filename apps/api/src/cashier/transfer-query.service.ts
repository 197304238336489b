import { Injectable } from '@nestjs/common';
import {
  findTransfer,
  type Transfer,
  listPlayerTransfers,
  type TransferStatus,
  listTransfersByStatus,
} from '#domain/cashier';
import { Database } from '#platform/database';

@Injectable()
export class TransferQueryService {
  constructor(private readonly database: Database) {}

  findTransfer(id: string): Promise<Transfer | undefined> {
    return findTransfer(this.database, id);
  }

  listPlayerTransfers(playerId: string, before: string | undefined, limit: number): Promise<Transfer[]> {
    return listPlayerTransfers(this.database, playerId, before, limit);
  }

  listByStatus(status: TransferStatus, before: string | undefined, limit: number): Promise<Transfer[]> {
    return listTransfersByStatus(this.database, status, before, limit);
  }
}
