import { expect } from '@jest/globals';

/** Each query returns the rows that violate one invariant. They share no code with the product. */
const INVARIANT_QUERIES = {
  'a wallet differs from its ledger': `
    SELECT player_id FROM wallets LEFT JOIN (
      SELECT player_id, sum(available_delta) a, sum(reserved_delta) r, sum(coalesce(compacted_count, 1)) n FROM ledger_entries GROUP BY 1
    ) sums USING (player_id)
    WHERE (available, reserved, last_entry) <> (coalesce(a, 0), coalesce(r, 0), coalesce(n, 0))`,
  'reserved chips are not accounted for': `
    SELECT player_id FROM wallets WHERE reserved <>
      (SELECT coalesce(sum(stake), 0) FROM bets WHERE player_id = wallets.player_id AND status = 'OPEN') +
      (SELECT coalesce(sum(chips), 0) FROM transfers
        WHERE player_id = wallets.player_id AND direction = 'WITHDRAWAL' AND ended_at IS NULL) +
      (SELECT coalesce(sum(stack), 0) FROM seats WHERE player_id = wallets.player_id)`,
  'a bet and its settlement disagree': `
    SELECT round_id, position FROM bets
    LEFT JOIN ledger_entries ON operation_key = round_id || '.' || position || '/settle'
    WHERE available_delta + reserved_delta IS DISTINCT FROM returned - stake`,
  'statistics differ from the bets': `
    SELECT player_id, game FROM player_statistics kept FULL JOIN (
      SELECT player_id, game, sum(staked) staked, sum(returned) returned FROM (
        SELECT player_id, game, staked, returned FROM pruned_bets UNION ALL SELECT bets.player_id, game, stake, returned
        FROM bets JOIN rounds ON rounds.id = round_id WHERE bets.status NOT IN ('OPEN', 'REFUNDED')
      ) settled GROUP BY 1, 2
    ) sums USING (player_id, game)
    WHERE (kept.staked, kept.returned) IS DISTINCT FROM (sums.staked, sums.returned)`,
  'the chips in play differ from the ledger': `
    SELECT player_id FROM wallets WHERE in_play <> (
      SELECT coalesce(sum(reserved_delta), 0) FROM ledger_entries
      WHERE player_id = wallets.player_id AND counterparty IN ('house', 'pot'))`,
  'an item and its payment disagree': `
    SELECT item_id FROM owned_items FULL JOIN (SELECT * FROM ledger_entries WHERE kind = 'PURCHASE') payments
      ON operation_key = item_id || '.' || owned_items.player_id || '/buy'
    WHERE paid IS DISTINCT FROM -available_delta`,
  'a pot made or lost chips': `
    SELECT round_id FROM bets WHERE selection = 'pot' GROUP BY 1 HAVING sum(stake) IS DISTINCT FROM sum(returned)`,
  'a transfer and its ledger entries disagree': `
    SELECT id FROM transfers LEFT JOIN ledger_entries ON operation_key = id || '/end'
    WHERE coalesce(available_delta + reserved_delta, 0) <>
      CASE WHEN status <> 'COMPLETED' THEN 0 WHEN direction = 'DEPOSIT' THEN chips ELSE -chips END`,
  'an event stream has a gap': 'SELECT stream FROM events GROUP BY 1 HAVING max(number) - min(number) + 1 <> count(*)',
};

export async function expectLedgerInvariants(sql) {
  for (const [violation, query] of Object.entries(INVARIANT_QUERIES)) {
    expect({ violation, rows: await sql(query) }).toEqual({ violation, rows: [] });
  }
}
