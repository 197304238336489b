import { sql, type Transaction } from '#platform/database';
import { LedgerEntryEntity } from './ledger-entry.entity.js';

/** One round can have two million entries: too many to hold, or to sum within the idle-transaction timeout. */
const ENTRIES_PER_BATCH = 10_000;

const allowDeleting = sql("SELECT set_config('croupier.pruning', 'on', true)");

// The key of a bet's entry starts with its round's id and a dot, and a slash is the character after the dot.
const deleteBatchOfRounds = sql<LedgerEntryEntity, [roundIds: readonly string[], afterKey: string, limit: number]>(`
  DELETE FROM ledger_entries WHERE operation_key = ANY(ARRAY(
    SELECT operation_key FROM unnest($1::text[]) AS round (id), LATERAL (
      SELECT operation_key FROM ledger_entries
      WHERE operation_key > greatest(round.id || '.', $2::text COLLATE "C") AND operation_key < round.id || '/'
        AND counterparty IN ('house', 'pot')
      ORDER BY operation_key LIMIT $3
    ) AS entries ORDER BY operation_key LIMIT $3
  )) RETURNING *`);

const deleteCompactedNeighbours = sql<LedgerEntryEntity, [playerIds: string[], entryNumbers: number[]]>(`
  DELETE FROM ledger_entries USING unnest($1::uuid[], $2::bigint[]) AS gap (player, entry_number)
  WHERE player_id = player AND compacted_count IS NOT NULL AND number = ANY(ARRAY[
    (SELECT number FROM ledger_entries WHERE player_id = player AND number < entry_number ORDER BY number DESC LIMIT 1),
    (SELECT number FROM ledger_entries WHERE player_id = player AND number > entry_number ORDER BY number LIMIT 1)
  ]) RETURNING ledger_entries.*`);

const compareLedgerOrder = (a: LedgerEntryEntity, b: LedgerEntryEntity): number =>
  a.playerId === b.playerId ? a.number - b.number : a.playerId < b.playerId ? -1 : 1;

/** One entry for each unbroken run with one counterparty. It has the number, time and balances of the run's last. */
function mergeConsecutiveEntries(entries: readonly Readonly<LedgerEntryEntity>[]): LedgerEntryEntity[] {
  const runs: LedgerEntryEntity[] = [];
  for (const entry of entries.toSorted(compareLedgerOrder)) {
    const { playerId, counterparty, number } = entry;
    const compactedCount = entry.compactedCount ?? 1;
    const last = runs.at(-1);
    const continues =
      last?.playerId === playerId && last.counterparty === counterparty && last.number === number - compactedCount;
    const before = continues ? runs.pop() : undefined;
    runs.push({
      ...entry,
      kind: 'CARRIED_FORWARD',
      operationKey: `${playerId}:${number}/carry`,
      note: null,
      compactedCount: compactedCount + (before?.compactedCount ?? 0),
      availableDelta: entry.availableDelta + (before?.availableDelta ?? 0),
      reservedDelta: entry.reservedDelta + (before?.reservedDelta ?? 0),
    });
  }
  return runs;
}

async function insertSums(tx: Transaction, deleted: readonly LedgerEntryEntity[]): Promise<void> {
  const runs = mergeConsecutiveEntries(deleted);
  const [playerIds, numbers] = [runs.map(({ playerId }) => playerId), runs.map(({ number }) => number)];
  const neighbours = await tx.query(deleteCompactedNeighbours, playerIds, numbers);
  for (const entry of mergeConsecutiveEntries([...runs, ...neighbours])) tx.insert(LedgerEntryEntity, entry);
}

/** For retention only: replaces the entries of these rounds' bets with their sums. It takes no wallet's lock. */
export async function compactLedgerEntries(tx: Transaction, roundIds: readonly string[]): Promise<void> {
  await tx.query(allowDeleting);
  for (let afterKey = ''; ;) {
    const deleted = await tx.query(deleteBatchOfRounds, roundIds, afterKey, ENTRIES_PER_BATCH);
    await insertSums(tx, deleted);
    if (deleted.length < ENTRIES_PER_BATCH) return;
    afterKey = deleted.reduce((last, { operationKey }) => (operationKey > last ? operationKey : last), afterKey);
  }
}
