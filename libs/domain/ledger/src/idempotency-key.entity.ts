import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

@Entity('idempotency_keys')
export class IdempotencyKeyEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @PrimaryColumn('text')
  readonly requestId!: string;

  @TimestampColumn({ update: false })
  readonly at!: number;

  @Column({ type: 'text', update: false })
  readonly fingerprint!: string;

  @Column({ type: 'json', update: false })
  readonly result!: object;
}
