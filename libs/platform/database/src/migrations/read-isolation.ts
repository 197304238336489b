import { sqlMigration } from './sql-migration.js';

// Lifetime totals have no upper bound, and a bigint overflow would fail the settlement that adds to them.
export const readIsolation = sqlMigration(
  'ReadIsolation1799400000002',
  `
ALTER TABLE player_statistics ALTER staked TYPE numeric, ALTER returned TYPE numeric;
ALTER TABLE pruned_bets ALTER staked TYPE numeric, ALTER returned TYPE numeric;
`,
);
