import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';
import type { RoundStatus } from '#core/verifier';

@Entity('rounds')
export class RoundEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'text', update: false })
  readonly game!: string;

  @Column({ type: 'text', update: false })
  readonly roomId!: string;

  @Column({ type: 'int', update: false })
  readonly rulesVersion!: number;

  /** Null for an instant round. */
  @Column({ type: 'uuid', nullable: true, update: false })
  readonly tableId!: string | null;

  /** Null for a shared round. */
  @Column({ type: 'uuid', nullable: true, update: false })
  readonly playerId!: string | null;

  @Column({ type: 'uuid', update: false })
  readonly seedId!: string;

  @BigintColumn({ update: false })
  readonly nonce!: number;

  @TimestampColumn({ update: false })
  readonly openedAt!: number;

  @TimestampColumn({ nullable: true, update: false })
  readonly closesAt!: number | null;

  @Column({ type: 'text' })
  status!: RoundStatus;

  @Column({ type: 'json', nullable: true })
  outcome!: unknown;

  /** Includes cancelled bets, so it is also the position of the next bet. */
  @Column({ type: 'int' })
  betCount!: number;

  /** Players with a bet that was not cancelled. */
  @Column({ type: 'int' })
  playerCount!: number;

  /** The inputs of a shared round's client seed, once it is frozen. */
  @Column({ type: 'json', nullable: true })
  clientSeeds!: string[] | null;

  @TimestampColumn({ nullable: true })
  endedAt!: number | null;

  @TimestampColumn({ nullable: true })
  resultEndsAt!: number | null;

  @TimestampColumn({ nullable: true })
  renewsAt!: number | null;

  @Column({ type: 'text', nullable: true })
  voidReason!: string | null;
}
