import { FIRST_ID, sql, type Transaction } from '#platform/database';
import { compactLedgerEntries } from '#domain/ledger';
import type { SweepKey, Sweep } from './sweep.js';

interface ExpiredRound {
  readonly id: string;
  readonly seedId: string;
  readonly betCount: number;
}

const PAGE_SIZE = 500;
/** A round is never split, so one that has more makes a batch by itself. */
const BETS_PER_BATCH = 2_000;

// Iterating by seed skips all the rounds of an unrevealed one in a single step.
const selectSeeds = sql<{ id: string }, [...key: SweepKey]>(
  `SELECT id FROM seeds WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}`,
);

// A round stays while a table shows it, or the table's oldest event does; later events show later rounds.
const selectExpired = sql<ExpiredRound, [seedIds: readonly string[], eventCutoff: Date, betCutoff: Date]>(`
  SELECT round.* FROM (SELECT * FROM seeds WHERE id = ANY($1) AND revealed_at < $2 ORDER BY id) AS seed, LATERAL (
    SELECT id, seed_id, bet_count FROM rounds
    WHERE seed_id = seed.id AND ended_at IS NOT NULL
      AND greatest(ended_at, revealed_at) < CASE WHEN status = 'EMPTY' AND bet_count = 0 THEN $2 ELSE $3 END
      AND id IS DISTINCT FROM (SELECT round_id FROM paced_tables WHERE id = table_id)
      AND id IS DISTINCT FROM (SELECT round_id FROM game_tables WHERE id = table_id AND closed_at IS NULL)
      AND id::text IS DISTINCT FROM
        (SELECT payload->'round'->>'id' FROM events WHERE stream = table_id ORDER BY number LIMIT 1)
    LIMIT ${PAGE_SIZE}
  ) AS round ORDER BY seed.id LIMIT ${PAGE_SIZE}`);

// A player's seeds stay: they list them, and a client seed must never be used twice.
const deleteRounds = sql<never, [roundIds: readonly string[]]>(`
  WITH deleted_rounds AS (DELETE FROM rounds WHERE id = ANY($1) RETURNING id, table_id, player_id, seed_id, game),
  deleted_bets AS (
    DELETE FROM bets USING deleted_rounds WHERE round_id = deleted_rounds.id
    RETURNING bets.player_id, request_id, game, status, stake, returned
  ),
  deleted_requests AS (
    DELETE FROM idempotency_keys USING deleted_bets
    WHERE idempotency_keys.player_id = deleted_bets.player_id AND idempotency_keys.request_id = deleted_bets.request_id
  ),
  deleted_moves AS (DELETE FROM round_actions WHERE round_id = ANY($1)),
  deleted_deals AS (DELETE FROM dealt_seats WHERE round_id = ANY($1)),
  deleted_seeds AS (DELETE FROM seeds WHERE id = ANY(ARRAY(SELECT seed_id FROM deleted_rounds WHERE player_id IS NULL))),
  closed_tables AS (
    UPDATE game_tables SET round_id = NULL, round_state = NULL
    WHERE id = ANY(ARRAY(SELECT table_id FROM deleted_rounds)) AND round_id = ANY($1)
  )
  INSERT INTO pruned_bets AS stored (player_id, game, staked, returned)
  SELECT player_id, game, sum(stake), sum(returned) FROM deleted_bets WHERE status <> 'REFUNDED' GROUP BY 1, 2
  ON CONFLICT (player_id, game) DO UPDATE
    SET staked = stored.staked + excluded.staked, returned = stored.returned + excluded.returned`);

function takeFirstBatch(rounds: readonly ExpiredRound[]): ExpiredRound[] {
  let bets = 0;
  return rounds.filter(({ betCount }, index) => (bets += betCount) <= BETS_PER_BATCH || index === 0);
}

async function prune(tx: Transaction, roundIds: readonly string[]): Promise<void> {
  await tx.query(deleteRounds, roundIds);
  await compactLedgerEntries(tx, roundIds);
}

/** A round goes in one transaction with its moves, its bets, their request ids and their ledger entries. */
export const sweepRounds: Sweep = async (tx, cutoffs, after) => {
  const from = after ?? [FIRST_ID];
  const seedIds = (await tx.query(selectSeeds, ...from)).map(({ id }) => id);
  const expired = await tx.query(selectExpired, seedIds, cutoffs.events, cutoffs.bets);
  const batch = takeFirstBatch(expired).map(({ id }) => id);
  if (batch.length > 0) await prune(tx, batch);

  const removed = batch.length;
  if (seedIds.length === 0) return { removed, next: null };
  const unfinished = removed === PAGE_SIZE ? expired.at(-1) : expired[removed];
  const finished = unfinished ? seedIds.findLast((id) => id < unfinished.seedId) : seedIds.at(-1);
  return { removed, next: finished ? [finished] : from };
};
