import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Has one row while the cashier is on. */
@Entity('cashier_terms')
export class CashierTermsEntity {
  @PrimaryColumn('boolean')
  readonly singleton!: boolean;

  @Column({ type: 'text' })
  readonly guildId!: string;

  @Column({ type: 'int' })
  readonly rateCash!: number;

  @Column({ type: 'int' })
  readonly rateChips!: number;

  @Column({ type: 'boolean' })
  readonly isConfirmed!: boolean;
}
