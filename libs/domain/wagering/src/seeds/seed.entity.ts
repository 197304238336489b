import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';

/** A player's seeds are guarded by the wallet's lock, and a shared round's seed by the table's lock. */
@Entity('seeds')
export class SeedEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'uuid', nullable: true, update: false })
  readonly playerId!: string | null;

  /** Secret until `revealedAt` is set. */
  @Column({ type: 'text', update: false })
  readonly serverSeed!: string;

  @Column({ type: 'text', update: false })
  readonly commitment!: string;

  @Column({ type: 'text', nullable: true })
  role!: 'ACTIVE' | 'NEXT' | null;

  @Column({ type: 'text', nullable: true })
  clientSeed!: string | null;

  @Column({ type: 'boolean' })
  clientSeedByHouse!: boolean;

  @BigintColumn()
  nextNonce!: number;

  @TimestampColumn({ nullable: true })
  revealedAt!: number | null;
}
