import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';
import type { BetStatus } from '#core/verifier';

@Entity('bets')
export class BetEntity {
  @PrimaryColumn('uuid')
  readonly roundId!: string;

  /** From 0, in order of acceptance. */
  @PrimaryColumn('int')
  readonly position!: number;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;

  @Column({ type: 'text', update: false })
  readonly selection!: string;

  @BigintColumn({ update: false })
  readonly stake!: number;

  @Column({ type: 'text', nullable: true, update: false })
  readonly requestId!: string | null;

  /** The bet's contribution to a shared round's client seed. */
  @Column({ type: 'text', nullable: true, update: false })
  readonly clientSeed!: string | null;

  @TimestampColumn({ update: false })
  readonly placedAt!: number;

  @Column({ type: 'text' })
  status!: BetStatus;

  @BigintColumn({ nullable: true })
  returned!: number | null;

  @TimestampColumn({ nullable: true })
  settledAt!: number | null;
}
