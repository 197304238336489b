import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn } from '#platform/database';

@Entity('dealt_seats')
export class DealtSeatEntity {
  @PrimaryColumn('uuid')
  readonly roundId!: string;

  @PrimaryColumn('int')
  readonly dealIndex!: number;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;

  @Column({ type: 'int', update: false })
  readonly seat!: number;

  @BigintColumn({ update: false })
  readonly chips!: number;

  @Column({ type: 'text', update: false })
  readonly clientSeed!: string;
}
