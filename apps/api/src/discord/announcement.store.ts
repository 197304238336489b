import type { AnnouncementStore } from '#clients/discord';
import { type Database, sql } from '#platform/database';
import { parseCursor } from '#platform/events';
import type { DiscordAnnouncementEntity } from './discord-announcement.entity.js';

const CLAIM_EVENT = sql<
  Pick<DiscordAnnouncementEntity, 'number'>,
  [channelId: string, stream: string, number: number]
>(`
  INSERT INTO discord_announcements AS existing (channel_id, stream, number) VALUES ($1, $2, $3)
  ON CONFLICT (channel_id, stream) DO UPDATE SET number = $3 WHERE existing.number < $3 RETURNING number`);

export class DatabaseAnnouncementStore implements AnnouncementStore {
  constructor(private readonly database: Database) {}

  async claimEvent(channelId: string, cursor: string): Promise<boolean> {
    const { stream, number } = parseCursor(cursor);
    return (await this.database.query(CLAIM_EVENT, channelId, stream, number)).length > 0;
  }
}
