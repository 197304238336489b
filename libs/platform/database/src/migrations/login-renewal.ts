import { sqlMigration } from './sql-migration.js';

export const loginRenewal = sqlMigration(
  'LoginRenewal1799400000006',
  `
-- An existing login has no lifetime of its own. Its membership counts as verified now, and is checked at once.
ALTER TABLE logins
  ADD lifetime_seconds int,
  ADD membership_verified_at timestamptz NOT NULL DEFAULT now(),
  ADD membership_check_at timestamptz DEFAULT now();
UPDATE logins SET membership_check_at = NULL FROM players WHERE players.id = player_id AND kind <> 'DISCORD';
CREATE INDEX logins_by_membership_check ON logins (membership_check_at) WHERE membership_check_at IS NOT NULL;

-- The SHA-256 of an alert webhook URL that answered 404.
ALTER TABLE alert_turn ADD deleted_webhook_hash text;
`,
);
