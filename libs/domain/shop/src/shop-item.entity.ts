import { Column, Entity, PrimaryColumn } from 'typeorm';
import { BigintColumn, TimestampColumn } from '#platform/database';
import type { ItemKind } from './item.js';

@Entity('shop_items')
export class ShopItemEntity {
  @PrimaryColumn('text')
  readonly id!: string;

  @Column({ type: 'text', update: false })
  readonly kind!: ItemKind;

  @Column({ type: 'text' })
  readonly name!: string;

  @BigintColumn()
  readonly price!: number;

  @Column({ type: 'text', nullable: true })
  readonly emoji!: string | null;

  @Column({ type: 'text', nullable: true })
  readonly colour!: string | null;

  @Column({ type: 'boolean' })
  readonly onSale!: boolean;
}

@Entity('owned_items')
export class OwnedItemEntity {
  @PrimaryColumn('uuid')
  readonly playerId!: string;

  @PrimaryColumn('text')
  readonly itemId!: string;

  @Column({ type: 'text', update: false })
  readonly kind!: ItemKind;

  @BigintColumn({ update: false })
  readonly paid!: number;

  @TimestampColumn({ update: false })
  readonly boughtAt!: number;

  @Column({ type: 'boolean' })
  readonly worn!: boolean;
}
