import { sqlMigration } from './sql-migration.js';

// Tables that grow with every bet have no foreign keys: each would add a look-up and a row lock to every insert,
// and their parent rows are never deleted.
export const accounts = sqlMigration(
  'Accounts1798900000001',
  `
CREATE FUNCTION forbid_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% on % is not allowed: %', TG_OP, TG_TABLE_NAME, TG_ARGV[0];
END $$;

CREATE TABLE players (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  kind text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE logins (
  id uuid PRIMARY KEY,
  token_hash text NOT NULL UNIQUE,
  player_id uuid NOT NULL REFERENCES players,
  expires_at timestamptz NOT NULL
);

-- Spare room in each page lets a bet update its wallet without touching the index.
CREATE TABLE wallets (
  player_id uuid PRIMARY KEY REFERENCES players,
  available bigint NOT NULL DEFAULT 0,
  reserved bigint NOT NULL DEFAULT 0,
  last_entry bigint NOT NULL DEFAULT 0,
  last_event bigint NOT NULL DEFAULT 0,
  CONSTRAINT chips_in_range CHECK (available >= 0 AND reserved >= 0 AND available + reserved <= 9007199254740991)
) WITH (fillfactor = 50);

CREATE TABLE ledger_entries (
  player_id uuid NOT NULL,
  number bigint NOT NULL,
  at timestamptz NOT NULL,
  available_delta bigint NOT NULL,
  reserved_delta bigint NOT NULL,
  available bigint NOT NULL,
  reserved bigint NOT NULL,
  operation_key text COLLATE "C" NOT NULL UNIQUE,
  kind text NOT NULL,
  counterparty text NOT NULL,
  note text,
  PRIMARY KEY (player_id, number),
  CONSTRAINT chips_in_range CHECK (available >= 0 AND reserved >= 0 AND available + reserved <= 9007199254740991)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION forbid_change('the ledger is append-only');

CREATE TABLE requests (
  player_id uuid NOT NULL,
  at timestamptz NOT NULL,
  request_id text COLLATE "C" NOT NULL,
  content text NOT NULL,
  result json NOT NULL,
  PRIMARY KEY (player_id, request_id)
);

CREATE TABLE operator_actions (
  id uuid PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT now(),
  operator text NOT NULL,
  action text NOT NULL,
  subject text NOT NULL,
  reason text NOT NULL
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON operator_actions
  FOR EACH STATEMENT EXECUTE FUNCTION forbid_change('the record of operator actions is append-only');
`,
);
