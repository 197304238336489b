import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn } from '#platform/database';
import type { TableMode } from '#domain/wagering';

export type TablePhase = 'IDLE' | 'BETTING' | 'DRAWING' | 'RESULT' | 'RENEWAL';

/** One row for each paced game of a room. For one-player rounds it serves only as the lock on the player limit. */
@Entity('paced_tables')
export class PacedTableEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'text', update: false })
  readonly roomId!: string;

  @Column({ type: 'text', update: false })
  readonly game!: string;

  @Column({ type: 'text' })
  mode!: TableMode;

  @Column({ type: 'text' })
  phase!: TablePhase;

  @Column({ type: 'uuid', nullable: true })
  roundId!: string | null;

  /** Null unless the game's rounds are shared. */
  @Column({ type: 'uuid', nullable: true })
  nextSeedId!: string | null;

  @BigintColumn()
  lastEvent!: number;
}
