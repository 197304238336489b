import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Action } from '#core/games';

@Entity('round_actions')
export class RoundActionEntity {
  @PrimaryColumn('uuid')
  readonly roundId!: string;

  /** From 0, with no gaps. */
  @PrimaryColumn('int')
  readonly number!: number;

  /** Null for a timeout. */
  @Column({ type: 'uuid', nullable: true, update: false })
  readonly playerId!: string | null;

  @Column({ type: 'boolean', update: false })
  readonly hasStake!: boolean;

  @Column({ type: 'json', update: false })
  readonly action!: Action;
}
