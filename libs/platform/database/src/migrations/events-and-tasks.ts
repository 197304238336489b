import { sqlMigration } from './sql-migration.js';

export const eventsAndTasks = sqlMigration(
  'Delivery1798900000002',
  `
-- A stream is a player or a table.
CREATE TABLE events (
  stream uuid NOT NULL,
  number bigint NOT NULL,
  at timestamptz NOT NULL,
  payload json NOT NULL,
  PRIMARY KEY (stream, number)
);

-- A row for each workflow that still has something to do.
CREATE TABLE duties (
  workflow_id text COLLATE "C" PRIMARY KEY,
  workflow_type text NOT NULL,
  subject_id uuid NOT NULL,
  room_id text,
  game text,
  due_at timestamptz NOT NULL,
  nudged_at timestamptz,
  nudges int NOT NULL DEFAULT 0,
  failure text
);
CREATE INDEX duties_by_deadline ON duties (due_at);
`,
);
