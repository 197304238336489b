import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';

export const TRANSFER_DIRECTIONS = {
  DEPOSIT: "The guild's cash becomes chips.",
  WITHDRAWAL: "Chips become the guild's cash.",
} as const;

export const TRANSFER_STATUSES = {
  PENDING: "Under way. A withdrawal's chips are reserved.",
  NEEDS_OPERATOR: 'Waits for an operator to say whether UnbelievaBoat changed the cash.',
  COMPLETED: 'Both the cash and the chips have moved.',
  FAILED: 'Cash and chips are as they were before.',
} as const;

export type TransferDirection = keyof typeof TRANSFER_DIRECTIONS;
export type TransferStatus = keyof typeof TRANSFER_STATUSES;

/** Read the balance, move the cash and, only if that overdrew a deposit, put the cash back. */
export type TransferStage = 'CHECK' | 'MOVE' | 'PUT_BACK';

@Entity('transfers')
export class Transfer {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;

  @Column({ type: 'text', update: false })
  readonly direction!: TransferDirection;

  @BigintColumn({ update: false })
  readonly chips!: number;

  @BigintColumn({ update: false })
  readonly cash!: number;

  @Column({ type: 'text', update: false })
  readonly guildId!: string;

  @Column({ type: 'text', update: false })
  readonly discordId!: string;

  @Column({ type: 'text' })
  readonly status!: TransferStatus;

  @Column({ type: 'text' })
  readonly stage!: TransferStage;

  /** Set before a PATCH is sent, and cleared only when its outcome is known. */
  @Column({ type: 'uuid', nullable: true })
  readonly claim!: string | null;

  /** The number of claims made. */
  @Column({ type: 'int' })
  readonly attempt!: number;

  /** The end of the retry delay, or of the claim's lease. */
  @TimestampColumn()
  readonly notBefore!: number;

  /** The player's cash before the latest PATCH. */
  @BigintColumn({ nullable: true })
  readonly cashBefore!: number | null;

  /** The player's cash at `cashReadAt`, refreshed while the transfer waits for an operator. */
  @BigintColumn({ nullable: true })
  readonly cashNow!: number | null;

  @TimestampColumn({ nullable: true })
  readonly cashReadAt!: number | null;

  @Column({ type: 'text', nullable: true })
  readonly note!: string | null;

  @TimestampColumn({ update: false })
  readonly createdAt!: number;

  @TimestampColumn({ nullable: true })
  readonly endedAt!: number | null;
}
