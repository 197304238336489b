import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import { type Item, ITEM_KINDS, type ItemKind, type PurchaseRequest, type OwnedItem } from '#domain/shop';
import { RequestInput } from '../bets/bet.input.js';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, DateTime } from '../graphql/scalars.js';

const KindEnum = registerDescribedEnum(
  'ShopItemKind',
  'Where an item shows. A player wears one of each kind.',
  ITEM_KINDS,
);

@ObjectType('ShopItem', { description: 'A cosmetic. It has an emoji, a colour or both, and no effect on play.' })
@InputType('ShopItemInput', { description: 'A cosmetic for the catalogue. It needs an emoji, a colour or both.' })
export class ShopItemModel implements Item {
  @Field(() => ID, { description: 'Up to 32 lower-case letters, digits and hyphens.' })
  id!: string;

  @Field(() => KindEnum, { description: 'Where it shows. This never changes.' })
  kind!: ItemKind;

  @Field({ description: 'Up to 40 characters. Show it as plain text.' })
  name!: string;

  @Field(() => Chips, { description: 'From 1 to a billion.' })
  price!: number;

  @Field(() => String, { nullable: true, description: 'One emoji to draw it with.' })
  emoji!: string | null;

  @Field(() => String, { nullable: true, description: 'Its colour, as `#rrggbb`.' })
  colour!: string | null;

  @Field(() => Boolean, { defaultValue: true, description: 'Whether it can be bought. Owners keep it either way.' })
  onSale!: boolean;
}

@ObjectType('OwnedItem', { description: 'An item that the caller has bought.' })
export class OwnedItemModel implements OwnedItem {
  @Field(() => ShopItemModel, { description: 'What it is.' })
  item!: Item;

  @Field(() => Chips, { description: 'What it cost at the time.' })
  paid!: number;

  @Field(() => DateTime, { description: 'When it was bought.' })
  boughtAt!: number;

  @Field({ description: 'Whether others see it.' })
  worn!: boolean;
}

@ObjectType('CatalogueChange', { description: 'A change that an operator made to the catalogue.' })
export class CatalogueChangeModel {
  @Field(() => [ShopItemModel], { description: 'The items that it touched, as they now are.' })
  items!: Item[];
}

@InputType({ description: 'An order for one item.' })
export class BuyItemInput extends RequestInput implements PurchaseRequest {
  @Field(() => ID, { description: "The item's id." })
  item!: string;

  @Field(() => Chips, { nullable: true, description: 'Refuse the order unless this is still the price.' })
  expectedPrice?: number | null;
}

export const OwnedItemResult = createResultUnion('OwnedItemResult', OwnedItemModel);

export const CatalogueResult = createResultUnion('CatalogueResult', CatalogueChangeModel);
