import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** One row. The API process that holds the lease posts; all share its backoff. */
@Entity('alert_lease')
export class AlertLeaseEntity {
  @PrimaryColumn('boolean')
  readonly singleton!: boolean;

  @TimestampColumn()
  readonly notBefore!: number;

  @Column({ type: 'int' })
  readonly failures!: number;

  /** The SHA-256 of a webhook URL that returned 404. */
  @Column({ type: 'text', nullable: true })
  readonly deletedWebhookHash!: string | null;
}

/** Kept for as long as its item stays stuck. */
@Entity('sent_alerts')
export class SentAlertEntity {
  @PrimaryColumn('text')
  readonly alertKey!: string;
}
