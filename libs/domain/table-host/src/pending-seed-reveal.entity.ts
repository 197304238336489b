import { Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** A hand's seed discloses its folded cards, so it stays secret until the table is empty or a day has passed. */
@Entity('pending_seed_reveals')
export class PendingSeedRevealEntity {
  @PrimaryColumn('uuid')
  readonly tableId!: string;

  @TimestampColumn({ primary: true })
  readonly endedAt!: number;

  @PrimaryColumn('uuid')
  readonly seedId!: string;
}
