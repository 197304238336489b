import { sql, type Transaction } from '#platform/database';

/** Any number will do, as long as every process uses the same one. */
const PRUNING_LOCK = 0x7072756e;
const lockPruning = sql(`SELECT pg_advisory_xact_lock(${PRUNING_LOCK})`);

/** Serialises pruning transactions across processes. */
export async function acquirePruningLock(tx: Transaction): Promise<void> {
  await tx.query(lockPruning);
}

/** What is older than these has expired. */
export interface Cutoffs {
  readonly events: Date;
  readonly bets: Date;
}

/** The key of the last row that a sweep has processed. */
export type SweepKey = readonly (string | number)[];

export interface SweepBatch {
  readonly removed: number;
  /** Null once the sweep has reached the end of its table. */
  readonly next: SweepKey | null;
}

/**
 * Processes a bounded number of rows, from the start if there is no key. Sweeps scan primary keys, because an index
 * by time would have to be written by every bet.
 */
export type Sweep = (tx: Transaction, cutoffs: Cutoffs, after: SweepKey | null) => Promise<SweepBatch>;
