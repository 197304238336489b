import { sqlMigration } from './sql-migration.js';

export const rounds = sqlMigration(
  'Rounds1798900000003',
  `
CREATE TABLE rooms (
  id text PRIMARY KEY,
  name text NOT NULL,
  rules_version int NOT NULL
);

CREATE TABLE room_rules (
  room_id text NOT NULL REFERENCES rooms,
  version int NOT NULL,
  rules json NOT NULL,
  published_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (room_id, version)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON room_rules
  FOR EACH STATEMENT EXECUTE FUNCTION forbid_change('publish a new version instead');

-- A player's seed has a role until it is revealed. A shared round's seed has neither player nor role.
CREATE TABLE seeds (
  id uuid PRIMARY KEY,
  player_id uuid REFERENCES players,
  role text CHECK (role IN ('ACTIVE', 'NEXT')),
  server_seed text NOT NULL,
  commitment text NOT NULL,
  client_seed text,
  client_seed_by_house boolean NOT NULL,
  next_nonce bigint NOT NULL,
  revealed_at timestamptz,
  CHECK (role IS NULL OR revealed_at IS NULL)
) WITH (fillfactor = 50);
CREATE UNIQUE INDEX seeds_in_use ON seeds (player_id, role) WHERE role IS NOT NULL;
CREATE INDEX seeds_of_player ON seeds (player_id, id) WHERE player_id IS NOT NULL;

-- One per paced game in a room.
CREATE TABLE paced_tables (
  id uuid PRIMARY KEY,
  room_id text NOT NULL REFERENCES rooms,
  game text NOT NULL,
  phase text NOT NULL DEFAULT 'IDLE',
  round_id uuid,
  next_seed_id uuid REFERENCES seeds,
  last_event bigint NOT NULL DEFAULT 0,
  UNIQUE (room_id, game)
);

CREATE TABLE rounds (
  id uuid PRIMARY KEY,
  table_id uuid,
  player_id uuid,
  seed_id uuid NOT NULL,
  nonce bigint NOT NULL,
  opened_at timestamptz NOT NULL,
  closes_at timestamptz,
  ended_at timestamptz,
  result_ends_at timestamptz,
  renews_at timestamptz,
  rules_version int NOT NULL,
  bet_count int NOT NULL,
  player_count int NOT NULL,
  room_id text NOT NULL,
  game text NOT NULL,
  status text NOT NULL,
  outcome json,
  client_seeds json,
  void_reason text,
  UNIQUE (seed_id, nonce)
);
CREATE INDEX rounds_of_table ON rounds (table_id, opened_at) WHERE table_id IS NOT NULL;
CREATE INDEX rounds_of_seat ON rounds (player_id, table_id, opened_at) WHERE table_id IS NOT NULL AND player_id IS NOT NULL;
CREATE INDEX open_rounds_of_table ON rounds (table_id) WHERE ended_at IS NULL;
CREATE INDEX open_rounds_of_seed ON rounds (seed_id) WHERE ended_at IS NULL;
CREATE TRIGGER decided_once BEFORE UPDATE ON rounds FOR EACH ROW
  WHEN (OLD.ended_at IS NOT NULL OR (OLD.outcome IS NOT NULL AND OLD.outcome::text IS DISTINCT FROM NEW.outcome::text))
  EXECUTE FUNCTION forbid_change('a round is drawn once and ends once');

CREATE TABLE bets (
  round_id uuid NOT NULL,
  player_id uuid NOT NULL,
  stake bigint NOT NULL,
  returned bigint,
  placed_at timestamptz NOT NULL,
  settled_at timestamptz,
  position int NOT NULL,
  status text NOT NULL,
  selection text NOT NULL,
  request_id text,
  client_seed text,
  PRIMARY KEY (round_id, position),
  CONSTRAINT chips_in_range CHECK (stake BETWEEN 1 AND 9007199254740991 AND returned BETWEEN 0 AND 9007199254740991),
  CONSTRAINT settled_has_return CHECK ((status = 'OPEN') = (returned IS NULL))
);
CREATE INDEX bets_of_player ON bets (player_id, round_id, position);
CREATE INDEX open_bets_of_player ON bets (player_id, round_id, position) WHERE status = 'OPEN';
CREATE TRIGGER settled_once BEFORE UPDATE ON bets FOR EACH ROW WHEN (OLD.status <> 'OPEN')
  EXECUTE FUNCTION forbid_change('a bet settles once');

CREATE TABLE player_statistics (
  player_id uuid NOT NULL,
  rounds bigint NOT NULL,
  wins bigint NOT NULL,
  losses bigint NOT NULL,
  pushes bigint NOT NULL,
  staked bigint NOT NULL,
  returned bigint NOT NULL,
  biggest_win bigint NOT NULL,
  game text NOT NULL,
  PRIMARY KEY (player_id, game)
) WITH (fillfactor = 50);
`,
);
