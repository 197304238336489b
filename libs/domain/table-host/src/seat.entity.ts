import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';

export type SeatStatus = 'PLAYING' | 'SITTING_OUT' | 'LEAVING';

/** One row for each time that a player joins a table. */
@Entity('seats')
export class SeatEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'uuid', update: false })
  readonly tableId!: string;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;

  /** From 0, clockwise. */
  @Column({ type: 'int', update: false })
  readonly number!: number;

  @Column({ type: 'text' })
  status!: SeatStatus;

  /** Null in a game with no buy-in. During a hand, the stack at the deal. */
  @BigintColumn({ nullable: true })
  stack!: number | null;

  @Column({ type: 'text', nullable: true })
  clientSeed!: string | null;

  /** When the seat expires, unless it is in play or its player acts first. */
  @TimestampColumn()
  leavesAt!: number;

  @TimestampColumn({ nullable: true })
  leftAt!: number | null;
}
