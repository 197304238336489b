import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';
import type { WorkflowType } from './contract.js';

/** A transactional outbox row: the deadline by which a workflow must act, stored with the change that needs it. */
@Entity('scheduled_tasks')
export class ScheduledTaskEntity {
  @PrimaryColumn('text')
  readonly workflowId!: string;

  @Column({ type: 'text', update: false })
  readonly workflowType!: WorkflowType;

  @Column({ type: 'uuid', update: false })
  readonly subjectId!: string;

  @Column({ type: 'text', nullable: true, update: false })
  readonly roomId!: string | null;

  @Column({ type: 'text', nullable: true, update: false })
  readonly game!: string | null;

  @TimestampColumn()
  dueAt!: number;

  @TimestampColumn({ nullable: true })
  lastSignaledAt!: number | null;

  @Column({ type: 'int' })
  signalCount!: number;

  @Column({ type: 'text', nullable: true })
  lastError!: string | null;

  @TimestampColumn({ nullable: true })
  lastErrorAt!: number | null;
}
