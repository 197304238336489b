import { sqlMigration } from './sql-migration.js';

export const tableIsolation = sqlMigration(
  'TableIsolation1799400000001',
  `
-- When the player's token bucket for opening and joining tables is full again.
ALTER TABLE wallets ADD join_quota_resets_at timestamptz;

-- Deleting a table checks the foreign key of seats, including those that were left.
CREATE INDEX seats_of_table ON seats (table_id);
`,
);
