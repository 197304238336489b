import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The session that delivers a player's events to Discord. */
@Entity('discord_sessions')
export class DiscordSessionEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @Column({ type: 'uuid' })
  sessionId!: string;

  @Column({ type: 'uuid', nullable: true })
  previousId!: string | null;

  /** The position of each event stream when `sessionId` replaced `previousId`. */
  @Column({ type: 'text', array: true })
  cursors!: string[];

  @Column({ type: 'text', array: true })
  tableIds!: string[];
}
