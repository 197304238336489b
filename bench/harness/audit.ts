import { runAudit } from '#operations/audit';
import { type Database, sql } from '#platform/database';

const selectWeakened = sql<{ name: string }>(`
  SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting <> 'on'`);

/** A figure counts only if it was durable and the audit passes. */
export async function assertDurableAndBalanced(database: Database): Promise<void> {
  const weakened = (await database.query(selectWeakened)).map(({ name }) => `${name} is off`);
  const startedAt = performance.now();
  const { findings, rounds } = await runAudit(database);
  const faults = [...weakened, ...findings.flatMap(({ rows }) => rows)];
  if (faults.length > 0) throw new Error(`The audit failed:\n${faults.join('\n')}`);
  if (rounds > 0)
    console.error(`Audited ${rounds} rounds in ${((performance.now() - startedAt) / 1_000).toFixed(1)} s`);
}
