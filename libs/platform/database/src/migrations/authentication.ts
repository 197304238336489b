import { sqlMigration } from './sql-migration.js';

export const authentication = sqlMigration(
  'Access1798900000005',
  `
CREATE TABLE api_keys (
  id uuid PRIMARY KEY,
  kind text NOT NULL,
  name text NOT NULL,
  secret_hash text NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  revoked_at timestamptz
);

-- Who a player is outside the casino. A provider is Discord or one integration.
CREATE TABLE identities (
  provider text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  player_id uuid NOT NULL UNIQUE REFERENCES players,
  PRIMARY KEY (provider, subject)
);

ALTER TABLE players ADD suspended boolean NOT NULL DEFAULT false;

ALTER TABLE logins ADD key_id uuid REFERENCES api_keys;
CREATE INDEX logins_by_player ON logins (player_id);
CREATE INDEX logins_by_expiry ON logins (expires_at);

CREATE TABLE login_codes (
  code_hash text PRIMARY KEY,
  player_id uuid NOT NULL REFERENCES players,
  challenge text NOT NULL,
  expires_at timestamptz NOT NULL
);
CREATE INDEX login_codes_by_expiry ON login_codes (expires_at);
`,
);
