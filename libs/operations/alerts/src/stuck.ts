import { type Queryable, sql } from '#platform/database';
import { CURRENT_ERROR_SQL, NO_ACTIVITY_RAN_MESSAGE, STUCK_AFTER_MS, type TemporalConfig } from '#platform/scheduler';

/** Everything that can be stuck, with the description that the API publishes for it. */
export const STUCK_KINDS = {
  ROUND: `A round of any game, over ${STUCK_AFTER_MS / 1_000} s past a deadline.`,
  TABLE: 'A table between rounds, as late with a deal, an idle seat or a seed to reveal.',
  TRANSFER: 'A transfer that waits for an operator, or has been under way for that long.',
} as const;

export interface StuckItem {
  readonly kind: keyof typeof STUCK_KINDS;
  readonly id: string;
  /** Null for a transfer, as is `room`. */
  readonly game: string | null;
  readonly room: string | null;
  /** The deadline that it missed, or when the transfer was requested. */
  readonly since: number;
  readonly cause: string;
  readonly workflowId: string;
  /** Its workflow's page in the Temporal UI. */
  readonly link: string | null;
}

export type StuckRow = Omit<StuckItem, 'cause' | 'link'> & { readonly cause: string | null; readonly alertKey: string };

const STUCK_CUTOFF = `now() - interval '${STUCK_AFTER_MS} ms'`;

/** `alertKey` stays the same until the item progresses, and differs if it then gets stuck again. */
export const STUCK_ITEMS_SQL = `(
  SELECT CASE WHEN workflow_type = 'table' AND running.id IS NULL THEN 'TABLE' ELSE 'ROUND' END AS kind,
    coalesce(running.id, subject_id) AS id, game, room_id AS room, due_at AS since, ${CURRENT_ERROR_SQL} AS cause, workflow_id,
    workflow_id || ' ' || extract(epoch FROM due_at) AS alert_key
  FROM scheduled_tasks LEFT JOIN LATERAL (
    SELECT id FROM rounds WHERE table_id = subject_id AND ended_at IS NULL LIMIT 1
  ) AS running ON true
  WHERE due_at < ${STUCK_CUTOFF} AND game IS NOT NULL
  UNION ALL
  SELECT 'TRANSFER', id, NULL, NULL, created_at,
    CASE WHEN status = 'NEEDS_OPERATOR' OR due_at >= ${STUCK_CUTOFF} THEN coalesce(${CURRENT_ERROR_SQL}, note, 'Waiting for UnbelievaBoat.') ELSE ${CURRENT_ERROR_SQL} END,
    'transfer/' || id, id || ' ' || CASE WHEN status = 'PENDING' THEN status ELSE attempt::text END
  FROM transfers LEFT JOIN scheduled_tasks ON workflow_id = 'transfer/' || id
  WHERE status IN ('NEEDS_OPERATOR', 'PENDING') AND (status = 'NEEDS_OPERATOR' OR created_at < ${STUCK_CUTOFF})
) AS stuck`;

const selectStuck = sql<StuckRow, [limit: number]>(`SELECT * FROM ${STUCK_ITEMS_SQL} ORDER BY since LIMIT $1`);

export function toStuckItem(temporal: TemporalConfig, row: StuckRow): StuckItem {
  const { kind, id, game, room, since, cause, workflowId } = row;
  return {
    kind,
    id,
    game,
    room,
    since,
    cause: cause ?? NO_ACTIVITY_RAN_MESSAGE,
    workflowId,
    link: temporal.getWorkflowUrl(workflowId),
  };
}

/** Oldest first. It reads PostgreSQL alone, so it works with Temporal and every worker down. */
export async function listStuckItems(db: Queryable, temporal: TemporalConfig, limit: number): Promise<StuckItem[]> {
  return (await db.query(selectStuck, limit)).map((row) => toStuckItem(temporal, row));
}
