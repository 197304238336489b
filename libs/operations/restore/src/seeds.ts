import { type Database, FIRST_ID, sql } from '#platform/database';
import { createFirstSeeds, createSeed } from '#domain/wagering';

const PLAYERS_PER_BATCH = 1_000;

const selectPlayers = sql<{ id: string }, [afterId: string]>(
  `SELECT id FROM players WHERE id > $1 ORDER BY id LIMIT ${PLAYERS_PER_BATCH}`,
);
// A next seed has drawn nothing here, so no receipt needs it.
const retirePairs = sql<never, [playerIds: readonly string[]]>(`
  WITH unused AS (DELETE FROM seeds WHERE player_id = ANY($1) AND role = 'NEXT')
  UPDATE seeds SET role = NULL, revealed_at = now() WHERE player_id = ANY($1) AND role = 'ACTIVE'`);

const selectPacedTables = sql<{ id: string; nextSeedId: string }>(`
  SELECT id, next_seed_id FROM paced_tables WHERE next_seed_id IS NOT NULL`);
const replaceNextSeed = sql<never, [tableId: string, oldSeedId: string, newSeedId: string]>(`
  WITH replaced AS (UPDATE paced_tables SET next_seed_id = $3 WHERE id = $1) DELETE FROM seeds WHERE id = $2`);

/** Reveals each player's active seed, and gives them a new pair. Returns how many players there are. */
export async function retirePlayersSeeds(database: Database, onProgress: (step: string) => void): Promise<number> {
  let count = 0;
  for (let afterId: string | undefined = FIRST_ID; afterId;) {
    const ids: string[] = (await database.query(selectPlayers, afterId)).map(({ id }) => id);
    await database.transaction(async (tx) => {
      await tx.query(retirePairs, ids);
      for (const id of ids) createFirstSeeds(tx, id);
    });
    onProgress(`${(count += ids.length)} players have new seeds`);
    afterId = ids.at(-1);
  }
  return count;
}

export function retirePacedTablesSeeds(database: Database): Promise<void> {
  return database.transaction(async (tx) => {
    for (const { id, nextSeedId } of await tx.query(selectPacedTables)) {
      await tx.query(replaceNextSeed, id, nextSeedId, createSeed(tx).id);
    }
  });
}
