import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn } from '#platform/database';

/** Chips count when a bet settles, so they agree with the ledger. A round counts, by its net, when it ends. */
@Entity('player_statistics')
export class PlayerStatisticsEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @PrimaryColumn('text')
  readonly game!: string;

  @BigintColumn()
  rounds!: number;

  @BigintColumn()
  wins!: number;

  @BigintColumn()
  losses!: number;

  @BigintColumn()
  pushes!: number;

  /** A decimal string, as is `returned`: lifetime sums can exceed 2^53. */
  @Column({ type: 'numeric' })
  staked!: string;

  @Column({ type: 'numeric' })
  returned!: string;

  @BigintColumn()
  biggestWin!: number;
}
