import { sqlMigration } from './sql-migration.js';

export const operations = sqlMigration(
  'Operations1798900000011',
  `
ALTER TABLE paced_tables ADD mode text NOT NULL DEFAULT 'OPEN';
ALTER TABLE game_tables ADD mode text NOT NULL DEFAULT 'OPEN';

-- Has its one row while an operator has stopped all new stakes.
CREATE TABLE stakes_stop (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  stopped_at timestamptz NOT NULL DEFAULT now(),
  reason text NOT NULL
);

-- API processes take turns at the alert webhook, and share its back-off.
CREATE TABLE alert_turn (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  not_before timestamptz NOT NULL DEFAULT now(),
  failures int NOT NULL DEFAULT 0
);
INSERT INTO alert_turn DEFAULT VALUES;

-- What the webhook has been told of, for as long as it stays stuck.
CREATE TABLE sent_alerts (episode text COLLATE "C" PRIMARY KEY);
`,
);
