import { sqlMigration } from './sql-migration.js';

export const discord = sqlMigration(
  'Discord1798900000030',
  `
-- Which session tells a player their news, and the cursors at which it took over from the previous one.
CREATE TABLE discord_sessions (
  player_id uuid PRIMARY KEY REFERENCES players,
  session_id uuid NOT NULL,
  previous_id uuid,
  cursors text[] NOT NULL,
  table_ids text[] NOT NULL
);

-- The latest event of a roulette table that some process has undertaken to announce in a channel.
CREATE TABLE discord_announcements (
  channel_id text COLLATE "C" NOT NULL,
  stream uuid NOT NULL,
  number bigint NOT NULL,
  PRIMARY KEY (channel_id, stream)
);
`,
);
