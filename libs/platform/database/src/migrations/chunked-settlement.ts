import { sqlMigration } from './sql-migration.js';

export const chunkedSettlement = sqlMigration(
  'ChunkedSettlement1799400000003',
  `
-- The order in which a round's bets are paid or refunded. An instant bet is never open, so it is never indexed here.
CREATE INDEX open_bets_of_round ON bets (round_id, player_id, position) WHERE status = 'OPEN';

ALTER TABLE duties ADD COLUMN failed_at timestamptz;
UPDATE duties SET failed_at = now() WHERE failure IS NOT NULL;
`,
);
