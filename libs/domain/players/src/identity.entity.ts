import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A player's account at Discord or at one integration. */
@Entity('identities')
export class IdentityEntity {
  @PrimaryColumn('text')
  readonly provider!: string;

  @PrimaryColumn('text')
  readonly subject!: string;

  @Column({ type: 'uuid', update: false })
  readonly playerId!: string;
}
