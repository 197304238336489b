import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** Equals the materialized view `database_instance` until a dump is loaded, which recomputes the view. */
@Entity('active_instance')
export class ActiveInstanceEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;
}

/** One row: the cluster on which the seeds in use were generated. */
@Entity('cluster_identity')
export class ClusterIdentityEntity {
  @PrimaryColumn('boolean')
  readonly singleton!: boolean;

  @Column({ type: 'bigint' })
  readonly databaseOid!: number;

  @Column({ type: 'text', nullable: true })
  readonly timeline!: string | null;

  @TimestampColumn({ nullable: true })
  readonly directoryChangedAt!: number | null;

  @Column({ type: 'boolean' })
  readonly isRolledBack!: boolean;

  @TimestampColumn()
  readonly acceptedAt!: number;
}
