import { sqlMigration } from './sql-migration.js';

export const cashierTerms = sqlMigration(
  'CashierTerms1799400000005',
  `
-- Has its one row while the cashier is on.
CREATE TABLE cashier_terms (
  singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
  guild_id text NOT NULL,
  rate_cash int NOT NULL CHECK (rate_cash > 0),
  rate_chips int NOT NULL CHECK (rate_chips > 0),
  is_confirmed boolean NOT NULL
);

-- The latest transfer shows the terms in force, unless free chips have been granted since.
INSERT INTO cashier_terms (guild_id, rate_cash, rate_chips, is_confirmed)
SELECT guild_id, cash / gcd(cash, chips), chips / gcd(cash, chips), true
FROM (SELECT * FROM transfers ORDER BY id DESC LIMIT 1) AS latest
WHERE NOT EXISTS (SELECT FROM wallets WHERE greatest(granted_at, gifted_at) > latest.created_at);

ALTER TABLE transfers ADD cash_before bigint, ADD cash_now bigint, ADD cash_read_at timestamptz;
UPDATE transfers SET stage = 'CHECK' WHERE stage = 'MOVE' AND status = 'PENDING' AND claim IS NULL;
`,
);
