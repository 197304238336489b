import { assertDefined } from '#core/common';
import { type Queryable, sql } from '#platform/database';

export interface ClusterState {
  /** Why this may be an earlier state of the database. Null if it is the cluster that was last accepted. */
  readonly change: string | null;
  /** When the cluster was last accepted, by the migration or a recovery. */
  readonly acceptedAt: number;
  /** The flushed WAL position in bytes, as decimal text. Null on a standby, or if the server hides it. */
  readonly walPosition: string | null;
  readonly canReadDirectory: boolean;
  readonly isStandby: boolean;
}

// A value that is NULL on either side is unknown, and is not a change.
const selectState = sql<ClusterState>(`
  SELECT
    CASE
      WHEN stored.timeline <> actual.timeline THEN 'the PostgreSQL timeline changed'
      WHEN stored.directory_changed_at <> actual.directory_changed_at THEN 'the data directory is a copy'
      WHEN stored.database_oid <> actual.database_oid THEN 'the database is a copy'
      WHEN is_rolled_back THEN 'the WAL position decreased'
    END AS change,
    accepted_at, (wal_position - '0/0')::text AS wal_position,
    actual.directory_changed_at IS NOT NULL AS can_read_directory, pg_is_in_recovery() AS is_standby
  FROM cluster_identity stored, read_cluster_identity() actual`);

const updateIdentity = sql(`
  UPDATE cluster_identity SET is_rolled_back = false, accepted_at = clock_timestamp(),
    (database_oid, timeline, directory_changed_at) =
      (SELECT database_oid, timeline, directory_changed_at FROM read_cluster_identity())`);

const updateUnknownValues = sql(`
  UPDATE cluster_identity stored SET timeline = coalesce(stored.timeline, actual.timeline),
    directory_changed_at = coalesce(stored.directory_changed_at, actual.directory_changed_at)
  FROM read_cluster_identity() actual
  WHERE (stored.timeline IS NULL AND actual.timeline IS NOT NULL)
    OR (stored.directory_changed_at IS NULL AND actual.directory_changed_at IS NOT NULL)`);

const updateRolledBack = sql<never, [acceptedAt: Date]>(
  'UPDATE cluster_identity SET is_rolled_back = true WHERE accepted_at <= $1',
);

export async function readClusterState(db: Queryable): Promise<ClusterState> {
  return assertDefined((await db.query(selectState))[0], 'the cluster_identity row');
}

export async function acceptClusterIdentity(db: Queryable): Promise<void> {
  await db.query(updateIdentity);
}

/** Stores values that have become readable, as after a GRANT. */
export async function completeClusterIdentity(db: Queryable): Promise<void> {
  await db.query(updateUnknownValues);
}

/** Makes the next process that starts run the recovery, unless one has run since `acceptedAt`. */
export async function markRolledBack(db: Queryable, acceptedAt: number): Promise<void> {
  await db.query(updateRolledBack, new Date(acceptedAt));
}
