import { sqlMigration } from './sql-migration.js';

export const cashier = sqlMigration(
  'Cashier1798900000007',
  `
CREATE TABLE transfers (
  id uuid PRIMARY KEY,
  player_id uuid NOT NULL REFERENCES players,
  direction text NOT NULL,
  chips bigint NOT NULL CHECK (chips BETWEEN 1 AND 9007199254740991),
  cash bigint NOT NULL CHECK (cash BETWEEN 1 AND 2147483647),
  guild_id text NOT NULL,
  discord_id text NOT NULL,
  status text NOT NULL,
  stage text NOT NULL,
  claim uuid,
  attempt int NOT NULL,
  not_before timestamptz NOT NULL,
  note text,
  created_at timestamptz NOT NULL,
  ended_at timestamptz,
  CONSTRAINT ends_unclaimed CHECK (ended_at IS NULL OR claim IS NULL)
);
CREATE INDEX transfers_by_player ON transfers (player_id, id);
CREATE INDEX transfers_by_status ON transfers (status, id);
CREATE INDEX transfers_pending ON transfers (player_id) WHERE status = 'PENDING';
`,
);
