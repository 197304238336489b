import { assertDefined } from '#core/common';
import { type Queryable, sql } from '#platform/database';
import { registerGauge } from '#platform/observability';
import { STUCK_AFTER_MS } from './scheduled-tasks.js';

const countStuck = sql<{ count: number }>(`
  SELECT count(*) FROM scheduled_tasks WHERE due_at < now() - interval '${STUCK_AFTER_MS} ms' AND game IS NOT NULL`);

/** The API registers it too, so that it is reported while no worker runs. */
export function registerStuckRoundsGauge(db: Queryable): void {
  registerGauge(
    'croupier_stuck_rounds',
    `Rounds and tables of the whole casino that are over ${STUCK_AFTER_MS / 1_000} s past a deadline.`,
    async () => assertDefined((await db.query(countStuck))[0], 'count of stuck rounds').count,
  );
}
