import { sql, type Transaction } from '#platform/database';
import { DAY_MS } from '#domain/ledger';
import type { Seed } from '#domain/wagering';
import type { Table } from './table.js';
import { GameTableEntity } from './game-table.entity.js';
import { PendingSeedRevealEntity } from './pending-seed-reveal.entity.js';

const revealPendingSeeds = sql<never, [tableId: string, endedBy: Date, revealedAt: Date]>(`
  WITH revealed AS (DELETE FROM pending_seed_reveals WHERE table_id = $1 AND ended_at <= $2 RETURNING seed_id)
  UPDATE seeds SET revealed_at = $3 FROM revealed WHERE seeds.id = seed_id`);

export function deferSeedReveal(tx: Transaction, table: Table, seed: Seed): void {
  tx.insert(PendingSeedRevealEntity, { tableId: table.id, endedAt: tx.now, seedId: seed.id });
  tx.update(GameTableEntity, table, { oldestUnrevealedAt: table.oldestUnrevealedAt ?? tx.now });
}

export function getNextRevealTime({ oldestUnrevealedAt }: Table): number | null {
  return oldestUnrevealedAt === null ? null : oldestUnrevealedAt + DAY_MS;
}

/** Call in the transaction that empties the table, so that subscribers to its event find the seeds revealed. */
export function revealAllSeeds(tx: Transaction, table: Table): void {
  if (table.oldestUnrevealedAt === null) return;
  tx.queueAfterWrites(revealPendingSeeds, table.id, new Date(tx.now), new Date(tx.now));
  tx.update(GameTableEntity, table, { oldestUnrevealedAt: null });
}

export async function revealDueSeeds(tx: Transaction, table: Table): Promise<void> {
  if ((getNextRevealTime(table) ?? Infinity) > tx.now) return;
  await tx.query(revealPendingSeeds, table.id, new Date(tx.now - DAY_MS), new Date(tx.now));
  const oldest = await tx
    .getRepository(PendingSeedRevealEntity)
    .findOne({ where: { tableId: table.id }, order: { endedAt: 'ASC' } });
  tx.update(GameTableEntity, table, { oldestUnrevealedAt: oldest?.endedAt ?? null });
}
