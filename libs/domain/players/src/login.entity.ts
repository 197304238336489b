import { Column, Entity, PrimaryColumn } from 'typeorm';
import { TimestampColumn } from '#platform/database';

@Entity('logins')
export class LoginEntity {
  @PrimaryColumn('uuid')
  readonly id!: string;

  @Column({ type: 'text', update: false })
  readonly tokenHash!: string;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;

  /** The integration key that obtained the login. */
  @Column({ type: 'uuid', nullable: true, update: false })
  readonly keyId!: string | null;

  /** Null for a login from release 0.1.0. */
  @Column({ type: 'int', nullable: true, update: false })
  readonly lifetimeSeconds!: number | null;

  @TimestampColumn()
  readonly expiresAt!: number;

  @TimestampColumn()
  readonly membershipVerifiedAt!: number;

  @TimestampColumn({ nullable: true })
  readonly membershipCheckAt!: number | null;
}

@Entity('login_codes')
export class LoginCodeEntity {
  @PrimaryColumn('text')
  readonly codeHash!: string;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;

  @Column({ type: 'text', update: false })
  readonly challenge!: string;

  @TimestampColumn({ update: false })
  readonly expiresAt!: number;
}
