import { Injectable } from '@nestjs/common';
import type { ActivityResult } from '#platform/scheduler';
import { TableHost } from './table-host.js';
import { processDeadlines } from './table-deadlines.js';

/** The only activity of a table's workflow. It may run twice, early or late: the locked row decides what is due. */
@Injectable()
export class TableActivities {
  constructor(private readonly host: TableHost) {}

  processTableDeadlines(tableId: string): Promise<ActivityResult> {
    return this.host.withTableLock(tableId, async (lockedTable) => {
      const nextCheckAt = lockedTable ? await processDeadlines(lockedTable) : null;
      return {
        done: true,
        waitMs: lockedTable && nextCheckAt !== null ? Math.max(nextCheckAt - lockedTable.tx.now, 0) : null,
      };
    });
  }
}
