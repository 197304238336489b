import { sqlMigration } from './sql-migration.js';

export const clusterIdentity = sqlMigration(
  'ClusterIdentity1799400000004',
  `
-- Values that a restart or crash recovery keeps and a physical copy changes. One that cannot be read is NULL.
CREATE FUNCTION read_cluster_identity(
  OUT database_oid bigint, OUT timeline text, OUT directory_changed_at timestamptz, OUT wal_position pg_lsn
) LANGUAGE plpgsql AS $$
BEGIN
  SELECT oid INTO database_oid FROM pg_database WHERE datname = current_database();
  BEGIN
    wal_position := pg_current_wal_flush_lsn();
    -- The control file's timeline lags a promotion until the next checkpoint; the WAL file name does not.
    timeline := left(pg_walfile_name(wal_position), 8);
  EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR object_not_in_prerequisite_state THEN NULL;
  END;
  IF has_function_privilege('pg_stat_file(text)', 'EXECUTE') THEN
    -- PostgreSQL never rewrites PG_VERSION, and no copying tool can preserve its ctime. Windows has only creation.
    SELECT coalesce(change, creation) INTO directory_changed_at FROM pg_stat_file('PG_VERSION');
  END IF;
END $$;

-- One row: the cluster on which the seeds in use were generated.
CREATE TABLE cluster_identity (
  singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
  database_oid bigint NOT NULL,
  timeline text,
  directory_changed_at timestamptz,
  -- Set by a process that saw the WAL position decrease.
  is_rolled_back boolean NOT NULL DEFAULT false,
  accepted_at timestamptz(3) NOT NULL DEFAULT now()
);
INSERT INTO cluster_identity (database_oid, timeline, directory_changed_at)
  SELECT database_oid, timeline, directory_changed_at FROM read_cluster_identity();

CREATE TABLE write_probe (
  singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
  probed_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO write_probe DEFAULT VALUES;

-- The update needs a durable commit, but reuses its page and so succeeds on a full disk. The temporary table is
-- truncated at each commit, so every call must allocate new pages.
CREATE FUNCTION probe_write() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE write_probe SET probed_at = now();
  IF has_database_privilege(current_database(), 'TEMPORARY') THEN
    IF to_regclass('pg_temp.allocation_probe') IS NULL THEN
      CREATE TEMPORARY TABLE allocation_probe (padding name) ON COMMIT DELETE ROWS;
    END IF;
    INSERT INTO pg_temp.allocation_probe SELECT '' FROM generate_series(1, 1000);
  END IF;
END $$;
`,
);
