import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';

/** A player's location in one room. */
export interface RoomLocation {
  readonly room: string;
  readonly location: string;
  /** The integration that reported it, or null if the player did. */
  readonly reportedBy: string | null;
}

export interface SelfLimits {
  /** Null for no limit. */
  readonly dailyLoss: number | null;
  /** A looser limit that takes effect at `from`. */
  readonly pending: { readonly dailyLoss: number | null; readonly from: number } | null;
  readonly breakEndsAt: number | null;
}

/** Also holds every player attribute that a stake checks, so that a stake locks and reads one row. */
@Entity('wallets')
export class Wallet {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @BigintColumn()
  readonly available!: number;

  @BigintColumn()
  readonly reserved!: number;

  @BigintColumn()
  readonly lastEntry!: number;

  @BigintColumn()
  readonly lastEvent!: number;

  /** Reserved chips that play can lose: open stakes and stacks, but not withdrawals. */
  @BigintColumn()
  readonly inPlay!: number;

  /** The UTC day that `dayNet` covers. */
  @Column({ type: 'int' })
  readonly playDay!: number;

  @BigintColumn()
  readonly dayNet!: number;

  /** The last entry grant. */
  @TimestampColumn({ nullable: true })
  readonly grantedAt!: number | null;

  @TimestampColumn({ nullable: true })
  readonly bailoutGrantedAt!: number | null;

  /** When the token bucket for opening and joining tables is full again. */
  @TimestampColumn({ nullable: true })
  readonly joinQuotaResetsAt!: number | null;

  @Column({ type: 'json', nullable: true })
  readonly limits!: SelfLimits | null;

  @Column({ type: 'json', nullable: true })
  readonly locations!: readonly RoomLocation[] | null;
}
