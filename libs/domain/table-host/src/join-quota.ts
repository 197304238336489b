import { Refusal } from '#core/common';
import { type LockedWallet, setJoinQuotaReset } from '#domain/ledger';
import type { TableContext } from './locked-table.js';

const MINUTE_MS = 60_000;

/**
 * Takes one token from the player's bucket, or refuses without writing. Call it after every other check.
 *
 * Taking a seat can start a workflow, and leaving it can signal one. Other commands signal only when a deadline moves
 * ahead of the workflow's timer, which repeating them cannot do. Limiting joins therefore limits a player's load on
 * Temporal, and leaving is never refused. The bucket is in the wallet row, so all API processes share it.
 */
export function consumeJoinToken({ tx, settings }: TableContext, wallet: LockedWallet): void {
  const { joinsPerMinute } = settings;
  const resetsAt = Math.max(wallet.joinQuotaResetsAt ?? 0, tx.now) + Math.floor(MINUTE_MS / joinsPerMinute);
  const retryAt = resetsAt - MINUTE_MS;
  if (retryAt > tx.now) {
    throw new Refusal('BUSY', `You can open or join ${joinsPerMinute} tables a minute. Try again shortly.`, retryAt);
  }
  setJoinQuotaReset(tx, wallet, resetsAt);
}
