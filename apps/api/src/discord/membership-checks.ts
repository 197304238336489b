import type { Database } from '#platform/database';
import { startPeriodicTask } from '#platform/scheduler';
import { ACCESS_REVOKED_NOTIFICATION, claimMembershipCheck, endPlayerLogins, recordMembership } from '#domain/players';

const POLL_INTERVAL_MS = 5_000;

/** Ends the logins of Discord users for whom `fetchIsMember` is false. Returns the function that stops it. */
export function startMembershipChecks(
  fetchIsMember: (userId: string) => Promise<boolean>,
  database: Database,
): () => void {
  const stopping = new AbortController();
  const stopPolling = startPeriodicTask(
    'Checking guild membership with CROUPIER_DISCORD_BOT_TOKEN',
    POLL_INTERVAL_MS,
    async () => {
      while (!stopping.signal.aborted) {
        const check = await claimMembershipCheck(database);
        if (!check) return;
        const { playerId, discordUserId } = check;
        if (discordUserId === null || (await fetchIsMember(discordUserId))) {
          await recordMembership(database, playerId);
        } else {
          await database.transaction(async (tx) => {
            await endPlayerLogins(tx, playerId);
            tx.notifyAfterCommit(ACCESS_REVOKED_NOTIFICATION);
          });
        }
      }
    },
  );
  return () => {
    stopping.abort();
    // Not awaited: a rate limit would delay the shutdown, and an interrupted check is due again after its lease.
    void stopPolling();
  };
}
