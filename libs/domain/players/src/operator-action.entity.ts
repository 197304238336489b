import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** Append-only, enforced by a trigger. */
@Entity('operator_actions')
export class OperatorAction {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @TimestampColumn({ update: false })
  readonly at!: number;

  @Column({ type: 'text', update: false })
  readonly operator!: string;

  @Column({ type: 'text', update: false })
  readonly action!: string;

  @Column({ type: 'text', update: false })
  readonly subject!: string;

  @Column({ type: 'text', update: false })
  readonly reason!: string;
}
