import { Column, CreateDateColumn, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn, Unique } from 'typeorm';

const chips = { type: 'bigint', transformer: { to: (value: unknown) => value, from: Number } } as const;

@Entity('baseline_logins')
export class Login {
  @PrimaryColumn('text') tokenHash!: string;
  @Column('uuid') playerId!: string;
}

@Entity('baseline_wallets')
export class Wallet {
  @PrimaryColumn('uuid') playerId!: string;
  @Column(chips) available!: number;
  @Column(chips) reserved!: number;
}

@Entity('baseline_seeds')
export class Seed {
  @PrimaryColumn('uuid') playerId!: string;
  @Column('text') serverSeed!: string;
  @Column('text') clientSeed!: string;
  @Column('int') nonce!: number;
}

@Entity('baseline_receipts')
@Unique(['playerId', 'requestId'])
export class Receipt {
  @PrimaryGeneratedColumn() id!: number;
  @Column('uuid') playerId!: string;
  @Column('text') requestId!: string;
  @Column('text') game!: string;
  @Column('text') selection!: string;
  @Column(chips) stake!: number;
  @Column(chips) returned!: number;
  @Column('text') status!: string;
  @Column('int') nonce!: number;
  @Column('jsonb') outcome!: object;
  @CreateDateColumn() createdAt!: Date;
}

@Entity('baseline_ledger')
@Index(['playerId', 'id'])
export class LedgerEntry {
  @PrimaryGeneratedColumn() id!: number;
  @Column('uuid') playerId!: string;
  @Column('text', { unique: true }) operationKey!: string;
  @Column(chips) delta!: number;
  @Column(chips) balance!: number;
  @CreateDateColumn() createdAt!: Date;
}
