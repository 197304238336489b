import { type Queryable, sql } from '#platform/database';

const selectIsActive = sql<{ isLive: boolean | null }>(`
  SELECT bool_and(active_instance.id = database_instance.id) AS is_live FROM active_instance, database_instance`);
const deleteActiveInstance = sql('DELETE FROM active_instance');
const insertActiveInstance = sql('INSERT INTO active_instance SELECT id FROM database_instance');

/** False from the moment that a dump is loaded, by whatever tool, until it has been made safe to play on. */
export async function isActiveInstance(db: Queryable): Promise<boolean> {
  return (await db.query(selectIsActive))[0]?.isLive === true;
}

export async function deactivateInstance(db: Queryable): Promise<void> {
  await db.query(deleteActiveInstance);
}

export async function markInstanceActive(db: Queryable): Promise<void> {
  await db.query(insertActiveInstance);
}
