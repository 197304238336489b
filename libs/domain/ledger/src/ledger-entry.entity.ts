import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';

/** Every kind of entry, with the description that the API publishes for it. */
export const ENTRY_KINDS = {
  GRANT: 'Free chips from the house.',
  STAKE: 'A stake moved from available to reserved.',
  SETTLEMENT: 'A stake was released and its return credited.',
  INSTANT_BET: 'A bet was staked and settled at once. The change is its return less its stake.',
  REFUND: 'A stake came back undecided.',
  BUY_IN: 'Chips moved from available to reserved, as a stack at a table.',
  CASH_OUT: 'A stack was released.',
  PURCHASE: 'An item was bought in the shop.',
  ADJUSTMENT: 'An operator added or removed chips. The note says why.',
  DEPOSIT: "Chips were bought with a guild's cash.",
  WITHDRAWAL_RESERVED: 'Chips were set aside for a withdrawal.',
  WITHDRAWAL: "Those chips became a guild's cash.",
  WITHDRAWAL_RETURNED: 'A withdrawal failed, and its chips came back.',
  CARRIED_FORWARD: 'The sum of expired stakes and settlements: all that are numbered since the entry before.',
} as const;

export type EntryKind = keyof typeof ENTRY_KINDS;

/** The other side of an entry. None has a balance row, which would serialize all bets. */
export type Counterparty = 'house' | 'grants' | 'cashier' | 'shop' | 'pot';

/** Append-only, enforced by a trigger. */
@Entity('ledger_entries')
export class LedgerEntryEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @BigintColumn({ primary: true })
  readonly number!: number;

  @TimestampColumn({ update: false })
  readonly at!: number;

  @BigintColumn({ update: false })
  readonly availableDelta!: number;

  @BigintColumn({ update: false })
  readonly reservedDelta!: number;

  /** The balances after this entry. */
  @BigintColumn({ update: false })
  readonly available!: number;

  @BigintColumn({ update: false })
  readonly reserved!: number;

  @Column({ type: 'text', update: false })
  readonly operationKey!: string;

  @Column({ type: 'text', update: false })
  readonly kind!: EntryKind;

  @Column({ type: 'text', update: false })
  readonly counterparty!: Counterparty;

  @Column({ type: 'text', nullable: true, update: false })
  readonly note!: string | null;

  /** How many pruned entries it replaces, up to its own number. Null for an ordinary entry. */
  @BigintColumn({ nullable: true, update: false })
  readonly compactedCount!: number | null;
}
