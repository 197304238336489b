import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** Every kind of player, with the description that the API publishes for it. All but guests are real accounts. */
export const PLAYER_KINDS = {
  GUEST: 'Signed in with just a name, and cannot sign in again.',
  DISCORD: 'Signed in through Discord. Only these can use the cashier.',
  INTEGRATION: "Signed in by a community's own bot or site.",
} as const;

export type PlayerKind = keyof typeof PLAYER_KINDS;

@Entity('players')
export class PlayerEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'text' })
  readonly name!: string;

  @Column({ type: 'text', update: false })
  readonly kind!: PlayerKind;

  @Column({ type: 'boolean' })
  readonly suspended!: boolean;

  @TimestampColumn({ update: false })
  readonly createdAt!: number;
}
