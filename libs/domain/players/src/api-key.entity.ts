import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

/** Every kind of key, with the description that the API publishes for it. */
export const KEY_KINDS = {
  OPERATOR: 'Runs the casino.',
  INTEGRATION: "Lets a community's own bot or site sign its players in.",
} as const;

export type KeyKind = keyof typeof KEY_KINDS;

@Entity('api_keys')
export class ApiKeyEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'text', update: false })
  readonly kind!: KeyKind;

  /** The holder. Integration keys with one name share their players, so that a key can be rotated. */
  @Column({ type: 'text', update: false })
  readonly name!: string;

  @Column({ type: 'text', update: false })
  readonly secretHash!: string;

  @TimestampColumn({ update: false })
  readonly createdAt!: number;

  @TimestampColumn({ nullable: true })
  readonly revokedAt!: number | null;
}
