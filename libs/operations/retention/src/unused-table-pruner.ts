import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '#platform/database';
import { startPeriodicTask } from '#platform/scheduler';
import { DAY_MS } from '#domain/ledger';
import { pruneClosedTables } from './closed-tables.js';
import { acquirePruningLock, type SweepKey } from './sweep.js';

const PAGE_INTERVAL_MS = 2_000;

/**
 * Deletes a table on which no round was played, a day after it closed, whether or not retention is on. No receipt or
 * audit check reads such a table.
 */
@Injectable()
export class UnusedTablePruner implements OnApplicationBootstrap, OnModuleDestroy {
  /** Tables are read in closing order, so a process reads each one once. */
  private cursor: SweepKey | null = null;
  private stop: (() => Promise<void>) | undefined;

  constructor(private readonly database: Database) {}

  onApplicationBootstrap(): void {
    this.stop = startPeriodicTask('Pruning unused tables', PAGE_INTERVAL_MS, () => this.pruneNextPage());
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  private async pruneNextPage(): Promise<void> {
    const { next } = await this.database.transaction(async (tx) => {
      await acquirePruningLock(tx);
      return pruneClosedTables(tx, new Date((await tx.readClock()) - DAY_MS), this.cursor);
    });
    this.cursor = next ?? this.cursor;
  }
}
