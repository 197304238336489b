import { Injectable } from '@nestjs/common';
import { holdUnfinishedTransfers } from '#domain/cashier';
import { Database, sql, type Transaction, withAdvisoryLock } from '#platform/database';
import { type ApiKey, type AuditContext, listKeys, recordOperatorAction, revokeKey } from '#domain/players';
import { acceptClusterIdentity, readClusterState } from './cluster-identity.js';
import { deactivateInstance, markInstanceActive } from './active-instance.js';
import { OpenRoundFinisher, type UnfinishedRound } from './open-rounds.js';
import { retirePacedTablesSeeds, retirePlayersSeeds } from './seeds.js';

export interface RestoreReport {
  /** When chips last moved in the backup. Null if they never had. */
  readonly lastEntryAt: number | null;
  readonly openRounds: number;
  readonly troubledRounds: readonly UnfinishedRound[];
  readonly players: number;
  readonly heldTransferIds: readonly string[];
  readonly revokedKeys: readonly Pick<ApiKey, 'kind' | 'name'>[];
}

/** Advisory lock: one process at a time makes a database safe. */
const RECOVERY_LOCK = 0x63726f77;

const selectLastEntry = sql<{ at: number | null }>(`
  SELECT max(at) AS at FROM wallets JOIN ledger_entries USING (player_id) WHERE number = last_entry`);

// A guest's login is the only way into their account, so it stays.
const deleteLogins = sql(`
  WITH codes AS (DELETE FROM login_codes)
  DELETE FROM logins WHERE (SELECT kind FROM players WHERE id = player_id) <> 'GUEST'`);

// Every stream continues from the time in microseconds. No stream counts that fast, so this is beyond each cursor ever
// given out, even after an earlier restore of the same backup, and a cursor with no event after it is refused.
const renumberStreams = sql(`
  WITH epoch AS (SELECT (extract(epoch FROM now()) * 1000000)::bigint AS number),
    players AS (UPDATE wallets SET last_event = epoch.number FROM epoch),
    paced AS (UPDATE paced_tables SET last_event = epoch.number FROM epoch)
  UPDATE game_tables SET last_event = epoch.number FROM epoch`);
const dropEvents = sql('TRUNCATE events');

/** A backup cannot know which of them have been revoked since. */
async function revokeAccess(tx: Transaction, actor: AuditContext): Promise<RestoreReport['revokedKeys']> {
  await tx.query(deleteLogins);
  const keys = (await listKeys(tx)).filter(({ revokedAt }) => revokedAt === null);
  for (const { id } of keys) await revokeKey(tx, actor, id);
  return keys.map(({ kind, name }) => ({ kind, name }));
}

/** Makes a database that came from a backup safe to play on. */
@Injectable()
export class RestoreService {
  constructor(
    private readonly database: Database,
    private readonly rounds: OpenRoundFinisher,
  ) {}

  /** Services refuse the database until the last commit, so an interrupted run can be repeated. */
  activateInstance(actor: AuditContext, onProgress: (step: string) => void): Promise<RestoreReport> {
    return withAdvisoryLock(this.database.url, RECOVERY_LOCK, async () => {
      await this.database.transaction(async (tx) => {
        await recordOperatorAction(tx, actor, 'restore', 'casino');
        await deactivateInstance(tx);
      });
      return this.retireState(actor, onProgress, async (tx) => {
        await markInstanceActive(tx);
        return revokeAccess(tx, actor);
      });
    });
  }

  /**
   * Like `activateInstance`, for a physical copy. Keys and logins stay, since a failover must not need an operator.
   * Returns undefined if another process has already done it.
   */
  recoverChangedCluster(): Promise<RestoreReport | undefined> {
    return withAdvisoryLock(this.database.url, RECOVERY_LOCK, async () => {
      const { change } = await readClusterState(this.database);
      if (change === null) return undefined;
      const actor = { operator: 'croupier', reason: `Automatic recovery: ${change}.` };
      return this.retireState(
        actor,
        () => undefined,
        async (tx) => {
          await recordOperatorAction(tx, actor, 'restore', 'casino');
          return [];
        },
      );
    });
  }

  /** `finish` runs in the last transaction, which accepts the cluster, and returns the keys that it revoked. */
  private async retireState(
    actor: AuditContext,
    onProgress: (step: string) => void,
    finish: (tx: Transaction) => Promise<RestoreReport['revokedKeys']>,
  ): Promise<RestoreReport> {
    const { database } = this;
    const lastEntryAt = (await database.query(selectLastEntry))[0]?.at ?? null;
    // Rounds come first: a private hand draws from its owner's active seed.
    const { open: openRounds, troubled: troubledRounds } = await this.rounds.finishOpenRounds(actor, onProgress);
    await retirePacedTablesSeeds(database);
    const players = await retirePlayersSeeds(database, onProgress);
    return database.transaction(async (tx) => {
      const heldTransferIds = await holdUnfinishedTransfers(tx);
      const revokedKeys = await finish(tx);
      await tx.query(renumberStreams);
      await tx.query(dropEvents);
      await acceptClusterIdentity(tx);
      return { lastEntryAt, openRounds, troubledRounds, players, heldTransferIds, revokedKeys };
    });
  }
}
