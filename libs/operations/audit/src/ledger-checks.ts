import { sql, type Transaction } from '#platform/database';
import { Finding, MAX_NAMED_ROWS } from './finding.js';

/** Each query describes the rows that violate its invariant. */
const INVARIANTS = {
  'Every wallet equals its ledger': `
    SELECT format('wallet %s holds %s + %s reserved after %s entries, but its %s entries add up to %s + %s',
      player_id, available, reserved, last_entry, coalesce(entries, 0), coalesce(a, 0), coalesce(r, 0))
    FROM wallets FULL JOIN (
      SELECT player_id, sum(available_delta) AS a, sum(reserved_delta) AS r, sum(coalesce(compacted_count, 1)) AS entries
      FROM ledger_entries GROUP BY player_id
    ) AS sums USING (player_id)
    WHERE (available, reserved, last_entry) IS DISTINCT FROM (coalesce(a, 0), coalesce(r, 0), coalesce(entries, 0))`,

  'Every entry follows from the one before': `
    SELECT format('entry %s of wallet %s (%s)', number, player_id, operation_key) FROM (
      SELECT player_id, number, operation_key,
        available - available_delta <> lag(available, 1, 0::bigint) OVER ledger
          OR reserved - reserved_delta <> lag(reserved, 1, 0::bigint) OVER ledger
          OR number <> lag(number, 1, 0::bigint) OVER ledger + coalesce(compacted_count, 1) AS is_wrong
      FROM ledger_entries WINDOW ledger AS (PARTITION BY player_id ORDER BY number)
    ) AS entries WHERE is_wrong`,

  'Every reserved chip is an open stake, a stack or a pending withdrawal': `
    SELECT format('wallet %s has %s reserved, and %s accounted for', player_id, reserved, coalesce(held, 0))
    FROM wallets FULL JOIN (
      SELECT player_id, sum(chips) AS held FROM (
        SELECT player_id, stake AS chips FROM bets WHERE status = 'OPEN'
        UNION ALL SELECT player_id, stack FROM seats WHERE stack > 0
        UNION ALL SELECT player_id, chips FROM transfers WHERE direction = 'WITHDRAWAL' AND ended_at IS NULL
      ) AS holds GROUP BY player_id
    ) AS sums USING (player_id)
    WHERE reserved IS DISTINCT FROM coalesce(held, 0)`,

  // A stake out of a stack has no entry of its own, since its chips are reserved already. Nor has an instant one.
  'Every stake has one entry, and one settlement once it is not open': `
    SELECT format('bet %s has %s stake and %s settlement entries, which do not match it',
      bet_id, coalesce(stakes, 0), coalesce(settlements, 0))
    FROM (SELECT (round_id || '.' || position) COLLATE "C" AS bet_id, * FROM bets) AS bet FULL JOIN (
      SELECT split_part(operation_key, '/', 1) AS bet_id, min(player_id::text) AS first_owner,
        max(player_id::text) AS last_owner, bool_or(counterparty = 'pot') AS from_stack,
        bool_or(kind = 'INSTANT_BET') AS is_instant,
        count(*) FILTER (WHERE kind = 'STAKE') AS stakes, count(*) FILTER (WHERE kind <> 'STAKE') AS settlements,
        sum(available_delta) AS a, sum(reserved_delta) AS r
      FROM ledger_entries WHERE kind IN ('STAKE', 'SETTLEMENT', 'REFUND', 'INSTANT_BET') GROUP BY 1
    ) AS entries USING (bet_id)
    WHERE (first_owner, last_owner, stakes, settlements, a + r, CASE WHEN from_stack THEN a ELSE r END)
      IS DISTINCT FROM (player_id::text, player_id::text, (NOT from_stack AND NOT is_instant)::int,
        (status <> 'OPEN')::int, coalesce(returned - stake, 0), CASE WHEN status = 'OPEN' THEN stake ELSE 0 END)`,

  'Every round has all its bets, and none is open once it has ended': `
    SELECT format('round %s should have %s bets and has %s, of which %s are open', id, bet_count, bets, open_bets)
    FROM rounds FULL JOIN (
      SELECT round_id AS id, count(*) AS bets, count(*) FILTER (WHERE status = 'OPEN') AS open_bets FROM bets GROUP BY 1
    ) AS counts USING (id)
    WHERE bet_count IS DISTINCT FROM coalesce(bets, 0) OR (ended_at IS NOT NULL AND open_bets > 0)`,

  'Statistics equal the settled bets': `
    SELECT format('the %s statistics of player %s', game, player_id) FROM player_statistics AS stored FULL JOIN (
      SELECT player_id, game, sum(stake) AS staked, sum(returned) AS returned FROM (
        SELECT bets.player_id, game, stake, returned
        FROM bets JOIN rounds ON rounds.id = round_id WHERE bets.status NOT IN ('OPEN', 'REFUNDED')
        UNION ALL SELECT player_id, game, staked, returned FROM pruned_bets
      ) AS settled GROUP BY 1, 2
    ) AS sums USING (player_id, game)
    WHERE (stored.staked, stored.returned) IS DISTINCT FROM (sums.staked, sums.returned)`,

  'What was carried forward equals the pruned bets': `
    SELECT format('wallet %s carries %s forward, and its pruned bets came to %s', player_id, carried, pruned)
    FROM (
      SELECT player_id, sum(available_delta + reserved_delta) AS carried FROM ledger_entries
      WHERE compacted_count IS NOT NULL OR kind = 'CARRIED_FORWARD' GROUP BY 1
    ) AS entries FULL JOIN (SELECT player_id, sum(returned - staked) AS pruned FROM pruned_bets GROUP BY 1) AS bets
      USING (player_id)
    WHERE coalesce(carried, 0) <> coalesce(pruned, 0)`,

  'Every server seed has its commitment': `
    SELECT 'seed ' || id FROM seeds WHERE commitment <> encode(sha256(convert_to(server_seed, 'UTF8')), 'hex')`,
};

const CHECKS = Object.entries(INVARIANTS).map(([claim, faults]) => ({
  claim,
  statement: sql<{ fault: string; total: number }>(`
    SELECT fault, count(*) OVER () AS total FROM (${faults}) AS faults (fault) LIMIT ${MAX_NAMED_ROWS}`),
}));

export async function checkLedger(tx: Transaction, onProgress: (step: string) => void): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { claim, statement } of CHECKS) {
    onProgress(claim);
    const finding = new Finding(claim);
    const faults = await tx.query(statement);
    for (const { fault } of faults) finding.add(fault);
    finding.faultCount = faults[0]?.total ?? 0;
    findings.push(finding);
  }
  return findings;
}
