import { Injectable } from '@nestjs/common';
import { assertDefined } from '#core/common';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import { createSeed, SeedEntity } from '#domain/wagering';
import { TableHost } from './table-host.js';
import { voidTableRound } from './round-executor.js';
import { vacateSeat } from './seating.js';
import type { LockedTable } from './locked-table.js';
import { applyTableChange, processDeadlines, handleTimeout } from './table-deadlines.js';
import { GameTableEntity } from './game-table.entity.js';

/** For a restore: ends a table's round, frees its seats, and replaces the seed that it would have used next. */
@Injectable()
export class TableRestoreService {
  constructor(private readonly host: TableHost) {}

  /** Applies timeouts until the round ends. */
  finishByTimeouts(tableId: string): Promise<void> {
    return this.clearTable(tableId, (lockedTable) => {
      while (lockedTable.runningRound) handleTimeout(lockedTable);
      return Promise.resolve();
    });
  }

  voidAndClear(tableId: string, audit: AuditContext): Promise<void> {
    return this.clearTable(tableId, async (lockedTable) => {
      const loadedRound = assertDefined(lockedTable.runningRound, `running round of tableId=${tableId}`);
      voidTableRound(
        lockedTable,
        loadedRound,
        await recordOperatorAction(lockedTable.tx, audit, 'void round', loadedRound.round.id),
      );
    });
  }

  private clearTable(tableId: string, endRound: (lockedTable: LockedTable) => Promise<void>): Promise<void> {
    return this.host.withTableLock(tableId, async (found) => {
      const lockedTable = assertDefined(found, `table for tableId=${tableId}`);
      const { tx, table } = lockedTable;
      await endRound(lockedTable);
      if (table.nextSeedId !== null) {
        tx.delete(SeedEntity, { id: table.nextSeedId });
        lockedTable.nextSeed = createSeed(tx);
        tx.update(GameTableEntity, table, { nextSeedId: lockedTable.nextSeed.id });
      }
      applyTableChange(lockedTable, 'LEFT', () => lockedTable.seats.forEach((seat) => vacateSeat(lockedTable, seat)));
      await processDeadlines(lockedTable);
    });
  }
}
