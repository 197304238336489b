import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';
import type { RoundStatus } from '#core/verifier';
import type { TableMode } from '#domain/wagering';

/** The public state of a table's latest round. */
export interface TableRound {
  readonly id: string;
  readonly rulesVersion: number;
  readonly status: RoundStatus;
  readonly commitment: string;
  /** Null unless it was revealed as the round ended. */
  readonly serverSeed: string | null;
  readonly voidReason: string | null;
  readonly actionCount: number;
  /** In a game with a buy-in. */
  readonly dealtIn: readonly { readonly seat: number; readonly playerId: string }[];
}

export interface RoundState {
  readonly round: TableRound;
  /** Secret. Null once the round has ended. */
  readonly state: unknown;
  readonly wordsUsed: number;
  /** By player. */
  readonly moveCounts: Readonly<Record<string, number>>;
}

@Entity('game_tables')
export class GameTableEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'text', update: false })
  readonly roomId!: string;

  @Column({ type: 'text', update: false })
  readonly game!: string;

  /** Null at a shared table. */
  @Column({ type: 'uuid', nullable: true, update: false })
  readonly ownerId!: string | null;

  /** The room's default table stays open when it is empty. */
  @Column({ type: 'boolean', update: false })
  readonly isDefault!: boolean;

  /** The latest version known to enable the game. */
  @Column({ type: 'int' })
  rulesVersion!: number;

  @Column({ type: 'text' })
  mode!: TableMode;

  @BigintColumn()
  revision!: number;

  @BigintColumn()
  lastEvent!: number;

  @TimestampColumn({ nullable: true })
  deadline!: number | null;

  /** When the workflow's timer fires. Null while the table needs no workflow. */
  @TimestampColumn({ nullable: true })
  nextCheckAt!: number | null;

  @Column({ type: 'int', nullable: true })
  button!: number | null;

  /** Null at a private table, which draws from its owner's seed pair. */
  @Column({ type: 'uuid', nullable: true })
  nextSeedId!: string | null;

  /** The latest round, running or ended. */
  @Column({ type: 'uuid', nullable: true })
  roundId!: string | null;

  @Column({ type: 'json', nullable: true })
  roundState!: RoundState | null;

  /** The end time of the oldest round whose seed is still secret. */
  @TimestampColumn({ nullable: true })
  oldestUnrevealedAt!: number | null;

  @TimestampColumn({ nullable: true })
  closedAt!: number | null;
}
