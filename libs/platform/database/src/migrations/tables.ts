import { sqlMigration } from './sql-migration.js';

export const tables = sqlMigration(
  'Tables1798900000004',
  `
-- Like a seed, "play" is secret: while a round runs it holds the face-down cards.
CREATE TABLE game_tables (
  id uuid PRIMARY KEY,
  owner_id uuid REFERENCES players,
  next_seed_id uuid,
  round_id uuid,
  last_event bigint NOT NULL,
  revision bigint NOT NULL,
  deadline timestamptz,
  wakes_at timestamptz,
  sealed_since timestamptz,
  closed_at timestamptz,
  rules_version int NOT NULL,
  button int,
  is_standing boolean NOT NULL,
  room_id text NOT NULL REFERENCES rooms,
  game text NOT NULL,
  play json
) WITH (fillfactor = 30);
CREATE INDEX shared_tables ON game_tables (room_id, game, id) WHERE owner_id IS NULL AND closed_at IS NULL;
CREATE UNIQUE INDEX standing_tables ON game_tables (room_id, game) WHERE is_standing AND closed_at IS NULL;
CREATE INDEX tables_by_closing ON game_tables (closed_at, id);

-- The constraints are deferred because one statement may free a seat and give it to someone else.
CREATE TABLE seats (
  id uuid PRIMARY KEY,
  table_id uuid NOT NULL REFERENCES game_tables,
  player_id uuid NOT NULL REFERENCES players,
  stack bigint CHECK (stack BETWEEN 0 AND 9007199254740991),
  leaves_at timestamptz NOT NULL,
  left_at timestamptz,
  number int NOT NULL,
  status text NOT NULL,
  client_seed text,
  CONSTRAINT stack_released CHECK (left_at IS NULL OR coalesce(stack, 0) = 0),
  CONSTRAINT one_player_a_seat EXCLUDE (table_id WITH =, number WITH =) WHERE (left_at IS NULL)
    DEFERRABLE INITIALLY DEFERRED,
  CONSTRAINT one_seat_a_player EXCLUDE (player_id WITH =, table_id WITH =) WHERE (left_at IS NULL)
    DEFERRABLE INITIALLY DEFERRED
) WITH (fillfactor = 50);

-- With the seeds, these two tables are enough to replay a round. Neither holds a card.
CREATE TABLE round_actions (
  round_id uuid NOT NULL,
  player_id uuid,
  number int NOT NULL,
  has_stake boolean NOT NULL,
  action json NOT NULL,
  PRIMARY KEY (round_id, number)
);
CREATE TRIGGER append_only BEFORE UPDATE ON round_actions
  FOR EACH STATEMENT EXECUTE FUNCTION forbid_change('a move is never taken back');

CREATE TABLE dealt_seats (
  round_id uuid NOT NULL,
  player_id uuid NOT NULL,
  chips bigint NOT NULL CHECK (chips BETWEEN 1 AND 9007199254740991),
  place int NOT NULL,
  seat int NOT NULL,
  client_seed text NOT NULL,
  PRIMARY KEY (round_id, place)
);
CREATE INDEX hands_of_player ON dealt_seats (player_id, round_id);

-- The seeds of finished hands that would show folded cards, until they are revealed.
CREATE TABLE sealed_seeds (
  table_id uuid NOT NULL,
  ended_at timestamptz NOT NULL,
  seed_id uuid NOT NULL,
  PRIMARY KEY (table_id, ended_at, seed_id)
);
`,
);
