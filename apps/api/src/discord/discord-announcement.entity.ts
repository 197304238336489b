import { Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn } from '#platform/database';

/** The latest event of a stream that a process has claimed for announcement in a channel. */
@Entity('discord_announcements')
export class DiscordAnnouncementEntity {
  @PrimaryColumn('text')
  readonly channelId!: string;

  @PrimaryColumn('uuid')
  readonly stream!: string;

  @BigintColumn()
  number!: number;
}
