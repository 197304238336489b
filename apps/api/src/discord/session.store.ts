import type { SessionOwner, SessionStore } from '#clients/discord';
import { type Database, sql } from '#platform/database';
import { parseCursor } from '#platform/events';
import type { DiscordSessionEntity } from './discord-session.entity.js';

const SELECT_SESSION = sql<DiscordSessionEntity, [playerId: string]>(
  'SELECT * FROM discord_sessions WHERE player_id = $1',
);
const UPDATE_TABLE_IDS = sql<never, [playerId: string, tableIds: readonly string[]]>(
  'UPDATE discord_sessions SET table_ids = $2 WHERE player_id = $1',
);
const UPSERT_SESSION = sql<
  never,
  [playerId: string, sessionId: string, cursors: readonly string[], tableIds: readonly string[]]
>(`
  INSERT INTO discord_sessions AS existing (player_id, session_id, cursors, table_ids) VALUES ($1, $2, $3, $4)
  ON CONFLICT (player_id) DO UPDATE SET previous_id = existing.session_id, session_id = $2, cursors = $3, table_ids = $4`);

export class DatabaseSessionStore implements SessionStore {
  constructor(private readonly database: Database) {}

  async getTableIds(playerId: string): Promise<string[]> {
    return (await this.findSession(playerId))?.tableIds ?? [];
  }

  async saveTableIds(playerId: string, tableIds: readonly string[]): Promise<void> {
    await this.database.query(UPDATE_TABLE_IDS, playerId, tableIds);
  }

  async claimSession(owner: SessionOwner, cursors: readonly string[], tableIds: readonly string[]): Promise<void> {
    await this.database.query(UPSERT_SESSION, owner.playerId, owner.sessionId, cursors, tableIds);
  }

  async canDeliverEvent({ playerId, sessionId }: SessionOwner, cursor?: string): Promise<boolean> {
    const session = await this.findSession(playerId);
    if (session?.sessionId === sessionId) return true;
    if (session?.previousId !== sessionId || !cursor) return false;
    const event = parseCursor(cursor);
    return session.cursors
      .map(parseCursor)
      .some(({ stream, number }) => stream === event.stream && event.number <= number);
  }

  private async findSession(playerId: string): Promise<DiscordSessionEntity | undefined> {
    return (await this.database.query(SELECT_SESSION, playerId))[0];
  }
}
