import { z } from 'zod';
import { type Queryable, sql } from '#platform/database';
import { booleanSetting } from '#platform/config';
import { ANY_GUILD, discordIdSchema } from '#core/discord';

/** A login stops working this long after its player's membership was last verified. */
export const MEMBERSHIP_MAX_AGE = "interval '24 h'";
/** Half of the hour within which a ban takes effect. The rest allows for retries and for a backlog. */
export const MEMBERSHIP_CHECK_INTERVAL = "interval '30 min'";

export const guildSettings = z.object({
  CROUPIER_DISCORD_GUILD_ID: z
    .union([z.string().trim().toLowerCase().pipe(z.literal(ANY_GUILD)), discordIdSchema], {
      error: `must be a Discord id: up to 20 digits, or ${ANY_GUILD}`,
    })
    .optional(),
  CROUPIER_DISCORD_BOT_TOKEN: z.string().trim().min(1).optional(),
  CROUPIER_CASHIER: booleanSetting.default(false),
  // The cashier validates it, and only when it is on.
  CROUPIER_CASHIER_GUILD_ID: z.string().trim().optional(),
});

export interface MembershipCheck {
  readonly playerId: string;
  /** Null for a player who is not a Discord user. */
  readonly discordUserId: string | null;
}

// The claim is a lease: a check that fails, or whose process dies, is due again after 5 minutes.
const claimDueCheck = sql<MembershipCheck>(`
  UPDATE logins SET membership_check_at = now() + interval '5 min' WHERE id = (
    SELECT id FROM logins WHERE membership_check_at <= now() AND expires_at > now()
    ORDER BY membership_check_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING player_id,
    (SELECT subject FROM identities WHERE player_id = logins.player_id AND provider = 'discord') AS discord_user_id`);
const updateVerified = sql<never, [playerId: string]>(`
  UPDATE logins SET membership_verified_at = now(), membership_check_at = now() + ${MEMBERSHIP_CHECK_INTERVAL}
  WHERE id = ANY(ARRAY(SELECT id FROM logins WHERE player_id = $1 FOR UPDATE SKIP LOCKED))`);

/** The check that has been due longest. Concurrent callers get different logins. */
export async function claimMembershipCheck(db: Queryable): Promise<MembershipCheck | undefined> {
  return (await db.query(claimDueCheck))[0];
}

export async function recordMembership(db: Queryable, playerId: string): Promise<void> {
  await db.query(updateVerified, playerId);
}
