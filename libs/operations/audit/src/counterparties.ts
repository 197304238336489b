import { sql, type Transaction } from '#platform/database';
import { Finding } from './finding.js';

export interface Account {
  readonly name: string;
  /** As decimal text: a total over all players can pass 2^53. */
  readonly balance: string;
}

// A counterparty's balance is taken from its own records where it has any, so that the sum tests the ledger.
const selectAccounts = sql<Account & { inLedger: string }>(`
  WITH ledger AS (
    SELECT counterparty AS name, -sum(available_delta + reserved_delta) AS balance FROM ledger_entries GROUP BY 1
  ), records (name, balance) AS (VALUES
    ('house', (
      SELECT sum(won) FROM (SELECT stake - returned FROM bets UNION ALL SELECT staked - returned FROM pruned_bets) AS bets (won)
    )),
    ('pot', 0),
    ('shop', (SELECT sum(paid) FROM owned_items)),
    ('cashier', (
      SELECT sum(CASE direction WHEN 'WITHDRAWAL' THEN chips ELSE -chips END) FROM transfers WHERE status = 'COMPLETED'
    )),
    ('grants', (SELECT -sum(available_delta) FROM ledger_entries WHERE kind IN ('GRANT', 'ADJUSTMENT')))
  )
  SELECT name, coalesce(records.balance, 0)::text AS balance, coalesce(ledger.balance, 0)::text AS in_ledger
  FROM records FULL JOIN ledger USING (name)
  UNION ALL
  SELECT 'players', total, total FROM (SELECT coalesce(sum(available + reserved), 0)::text AS total FROM wallets) AS sums
  ORDER BY name`);

export async function checkCounterparties(tx: Transaction): Promise<{ finding: Finding; accounts: Account[] }> {
  const finding = new Finding('The players and all counterparties add up to zero');
  const accounts = await tx.query(selectAccounts);
  for (const { name, balance, inLedger } of accounts) {
    if (balance !== inLedger) finding.add(`${name} holds ${balance} by its own records, and ${inLedger} by the ledger`);
  }
  const total = accounts.reduce((sum, { balance }) => sum + BigInt(balance), 0n);
  if (total !== 0n) finding.add(`they add up to ${total}`);
  return { finding, accounts: accounts.map(({ name, balance }) => ({ name, balance })) };
}
