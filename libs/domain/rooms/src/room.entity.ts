import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';
import type { RoomRules } from './room-rules.js';

@Entity('rooms')
export class RoomEntity {
  @PrimaryColumn('text')
  readonly id!: string;

  @Column({ type: 'text' })
  readonly name!: string;

  @Column({ type: 'int' })
  readonly rulesVersion!: number;

  /** The free chips in the last rules that an operator published, which room admins cannot exceed. */
  @Column({ type: 'json', nullable: true })
  readonly allowance!: Pick<RoomRules, 'entryGrant' | 'misterGreen'> | null;
}

/** Append-only, enforced by a trigger. */
@Entity('room_rules')
export class RoomRulesEntity {
  @PrimaryColumn('text')
  readonly roomId!: string;

  @PrimaryColumn('int')
  readonly version!: number;

  @Column({ type: 'json', update: false })
  readonly rules!: object;

  @TimestampColumn({ update: false })
  readonly publishedAt!: number;
}

@Entity('room_admins')
export class RoomAdminEntity {
  @PrimaryColumn('text')
  readonly roomId!: string;

  @PrimaryColumn('uuid')
  readonly playerId!: string;
}
