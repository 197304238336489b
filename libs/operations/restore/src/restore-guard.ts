import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { assertSessionPooling, Database, NewerSchemaError, type Queryable } from '#platform/database';
import { startPeriodicTask } from '#platform/scheduler';
import { logger, SettingsError } from '#platform/config';
import { completeClusterIdentity, markRolledBack, readClusterState } from './cluster-identity.js';
import { isActiveInstance } from './active-instance.js';
import { RestoreService } from './restore.service.js';

const CHECK_INTERVAL_MS = 2_000;

const NOT_RESTORED =
  'This database was loaded from a dump, so its seeds may be known and its transfers already paid. ' +
  'Run `croupier restore --in-place` before anyone plays on it.';
const IS_STANDBY = 'DATABASE_URL points to a standby, or to a server that is still in recovery. Promote it first.';

/** A graceful shutdown would first finish the queued bets and transfers. */
function exitImmediately(message: string): never {
  logger.fatal(message);
  process.exit(1);
}

/**
 * Keeps a service off an earlier state of its database. A physical copy is made safe at start-up, and a dump is
 * refused. A running service exits instead, since its caches describe a history that the database may have lost.
 */
@Injectable()
export class RestoreGuard implements OnModuleInit, OnModuleDestroy {
  private lastWalPosition = 0n;
  private stop: (() => Promise<void>) | undefined;

  constructor(
    private readonly database: Database,
    private readonly restoreService: RestoreService,
  ) {}

  async onModuleInit(): Promise<void> {
    const { database } = this;
    await assertSessionPooling(database.url);
    if (!(await isActiveInstance(database))) throw new SettingsError(NOT_RESTORED);
    const { isStandby, change } = await readClusterState(database);
    if (isStandby) throw new SettingsError(IS_STANDBY);
    if (change !== null) {
      logger.warn(`Retiring seeds and holding transfers, because ${change}`);
      const report = await this.restoreService.recoverChangedCluster();
      if (report) logger.warn({ report }, 'The database is safe to play on. Changes after lastEntryAt may be lost');
    }

    const { acceptedAt } = await readClusterState(database);
    // A failover closes every connection, so no stake reaches the new server before this check.
    database.setConnectionCheck((connection) => this.checkDatabase(connection, acceptedAt));
    await this.checkDatabase(database, acceptedAt);
    this.stop = startPeriodicTask('Checking the database', CHECK_INTERVAL_MS, async () => {
      await database.assertSchemaIsCurrent().catch((error: unknown) => {
        if (error instanceof NewerSchemaError) exitImmediately(error.message);
        throw error;
      });
      await this.checkDatabase(database, acceptedAt);
    });
    await completeClusterIdentity(database).catch((error: unknown) =>
      logger.warn({ err: error }, 'The cluster identity was not updated'),
    );
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }

  private async checkDatabase(db: Queryable, expectedAcceptedAt: number): Promise<void> {
    // Read before the query, because a concurrent check can raise it.
    const minWalPosition = this.lastWalPosition;
    if (!(await isActiveInstance(db))) exitImmediately(NOT_RESTORED);
    const state = await readClusterState(db);
    // A connection to a standby would survive its promotion.
    if (state.isStandby) throw new Error(IS_STANDBY);
    let { change } = state;
    const walPosition = BigInt(state.walPosition ?? minWalPosition);
    if (change === null && walPosition < minWalPosition) {
      await markRolledBack(db, expectedAcceptedAt);
      change = 'the WAL position decreased';
    }
    if (state.acceptedAt !== expectedAcceptedAt) change ??= 'the database was recovered by another process';
    if (change !== null) exitImmediately(`Exiting, because ${change}. The next start makes the database safe.`);
    if (walPosition > this.lastWalPosition) this.lastWalPosition = walPosition;
  }
}
