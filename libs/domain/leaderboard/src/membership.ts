import { type Queryable, sql } from '#platform/database';

const selectMember = sql<object, [playerId: string]>('SELECT FROM leaderboard_members WHERE player_id = $1');
const insertMember = sql<never, [playerId: string]>(
  'INSERT INTO leaderboard_members (player_id) VALUES ($1) ON CONFLICT DO NOTHING',
);
const deleteMember = sql<never, [playerId: string]>('DELETE FROM leaderboard_members WHERE player_id = $1');

export async function isOnLeaderboard(db: Queryable, playerId: string): Promise<boolean> {
  return (await db.query(selectMember, playerId)).length > 0;
}

export async function setOnLeaderboard(db: Queryable, playerId: string, isShown: boolean): Promise<void> {
  await db.query(isShown ? insertMember : deleteMember, playerId);
}
