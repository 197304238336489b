import { Injectable } from '@nestjs/common';
import { Database } from '#platform/database';
import { type Account, type AuditContext, setSuspended } from '#domain/players';
import { logger } from '#platform/config';
import { TableHost } from './table-host.js';
import { listSeatedTableIds } from './seat.js';
import { removeSuspendedPlayers, rescheduleIfEarlier } from './table-deadlines.js';

@Injectable()
export class PlayerSuspensionService {
  constructor(
    private readonly database: Database,
    private readonly host: TableHost,
  ) {}

  /**
   * The suspension commits first, so that no locked table can delay it. If this process then fails to free a seat, the
   * table's workflow frees it at its next step, before any deal.
   */
  async suspendPlayer(audit: AuditContext, playerId: string): Promise<Account> {
    const account = await this.database.transaction((tx) => setSuspended(tx, audit, playerId, true));
    for (const tableId of await listSeatedTableIds(this.database, playerId)) {
      await this.freeSuspendedSeats(tableId).catch((error: unknown) =>
        logger.warn({ err: error, tableId, playerId }, "Left a suspended player's seat to the table's workflow"),
      );
    }
    return account;
  }

  private freeSuspendedSeats(tableId: string): Promise<void> {
    return this.host.withTableLock(tableId, (lockedTable) => {
      if (lockedTable) {
        removeSuspendedPlayers(lockedTable);
        rescheduleIfEarlier(lockedTable);
      }
      return Promise.resolve();
    });
  }
}
