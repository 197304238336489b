import { sqlMigration } from './sql-migration.js';

export const backupAndRetention = sqlMigration(
  'Keeping1798900000020',
  `
-- A dump holds a table's rows but only a materialized view's query, so these two differ once a dump has been loaded.
CREATE MATERIALIZED VIEW this_copy AS SELECT gen_random_uuid() AS id;
CREATE TABLE live_copy (id uuid PRIMARY KEY);
INSERT INTO live_copy SELECT id FROM this_copy;

-- How many pruned entries this one stands for: those up to and including its own number.
ALTER TABLE ledger_entries ADD carries bigint;

DROP TRIGGER append_only ON ledger_entries;
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION forbid_change('the ledger is append-only');
CREATE TRIGGER only_retention_deletes BEFORE DELETE ON ledger_entries FOR EACH STATEMENT
  WHEN (current_setting('croupier.pruning', true) IS DISTINCT FROM 'on')
  EXECUTE FUNCTION forbid_change('the ledger is append-only');

-- What the decided bets that retention has removed added up to.
CREATE TABLE pruned_bets (
  player_id uuid NOT NULL,
  staked bigint NOT NULL,
  returned bigint NOT NULL,
  game text NOT NULL,
  PRIMARY KEY (player_id, game)
);
`,
);
