import { sqlMigration } from './sql-migration.js';

// Renames change only the catalog, so this takes the same time at any size.
export const standardNames = sqlMigration(
  'StandardNames1799400000007',
  `
ALTER TABLE duties RENAME TO scheduled_tasks;
ALTER TABLE scheduled_tasks RENAME nudges TO signal_count;
ALTER TABLE scheduled_tasks RENAME nudged_at TO last_signaled_at;
ALTER TABLE scheduled_tasks RENAME failure TO last_error;
ALTER TABLE scheduled_tasks RENAME failed_at TO last_error_at;
ALTER INDEX duties_pkey RENAME TO scheduled_tasks_pkey;
ALTER INDEX duties_by_deadline RENAME TO scheduled_tasks_by_deadline;

ALTER TABLE requests RENAME TO idempotency_keys;
ALTER TABLE idempotency_keys RENAME content TO fingerprint;
ALTER INDEX requests_pkey RENAME TO idempotency_keys_pkey;

ALTER TABLE wallets RENAME places TO locations;
ALTER TABLE wallets RENAME gifted_at TO bailout_granted_at;
ALTER TABLE ledger_entries RENAME carries TO compacted_count;
ALTER TABLE dealt_seats RENAME place TO deal_index;

ALTER TABLE game_tables RENAME is_standing TO is_default;
ALTER TABLE game_tables RENAME wakes_at TO next_check_at;
ALTER TABLE game_tables RENAME play TO round_state;
ALTER TABLE game_tables RENAME sealed_since TO oldest_unrevealed_at;
ALTER INDEX standing_tables RENAME TO default_tables;
ALTER TABLE sealed_seeds RENAME TO pending_seed_reveals;
ALTER INDEX sealed_seeds_pkey RENAME TO pending_seed_reveals_pkey;

ALTER MATERIALIZED VIEW this_copy RENAME TO database_instance;
ALTER TABLE live_copy RENAME TO active_instance;
ALTER INDEX live_copy_pkey RENAME TO active_instance_pkey;

ALTER TABLE alert_turn RENAME TO alert_lease;
ALTER TABLE alert_lease RENAME only_row TO singleton;
ALTER INDEX alert_turn_pkey RENAME TO alert_lease_pkey;
ALTER TABLE sent_alerts RENAME episode TO alert_key;
ALTER TABLE stakes_stop RENAME TO betting_suspension;
ALTER TABLE betting_suspension RENAME only_row TO singleton;
ALTER INDEX stakes_stop_pkey RENAME TO betting_suspension_pkey;
`,
);
