import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';

@Entity('events')
export class EventEntity {
  /** The id of a player or a table. */
  @PrimaryColumn('uuid')
  readonly stream!: string;

  /** From 1, with no gaps. */
  @BigintColumn({ primary: true })
  readonly number!: number;

  @TimestampColumn({ update: false })
  readonly at!: number;

  @Column({ type: 'json', update: false })
  readonly payload!: unknown;
}
