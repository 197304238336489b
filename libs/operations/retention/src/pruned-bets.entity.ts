import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Totals of a player's decided bets that retention has deleted. */
@Entity('pruned_bets')
export class PrunedBetsEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @PrimaryColumn('text')
  readonly game!: string;

  @Column({ type: 'numeric' })
  readonly staked!: string;

  @Column({ type: 'numeric' })
  readonly returned!: string;
}
