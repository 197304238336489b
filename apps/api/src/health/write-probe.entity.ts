import { Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** The single row that the SQL function `probe_write()` updates. */
@Entity('write_probe')
export class WriteProbeEntity {
  @PrimaryColumn('boolean')
  readonly singleton!: boolean;

  @TimestampColumn()
  probedAt!: number;
}
