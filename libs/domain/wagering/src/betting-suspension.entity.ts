import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** Has one row while betting is suspended, and none otherwise. */
@Entity('betting_suspension')
export class BettingSuspensionEntity {
  @PrimaryColumn('boolean')
  readonly singleton!: boolean;

  @TimestampColumn({ update: false })
  readonly stoppedAt!: number;

  @Column({ type: 'text' })
  reason!: string;
}
