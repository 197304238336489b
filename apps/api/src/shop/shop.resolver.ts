import { UseGuards } from '@nestjs/common';
import { Args, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Item, OwnedItem } from '#domain/shop';
import { Allow } from '../access/allow.js';
import { Operator, PlayerId, Reason } from '../access/caller.js';
import { PlayerModel } from '../players/player.model.js';
import { NumberLiteralGuard } from '../validation/number-literal.guard.js';
import { BuyItemInput, type CatalogueChangeModel, CatalogueResult, OwnedItemModel } from './shop.model.js';
import { OwnedItemResult, ShopItemModel } from './shop.model.js';
import { ShopService } from './shop.service.js';

const ITEM_ARGUMENT = { type: () => ID, description: "The item's id." };

@Resolver(() => PlayerModel)
export class ShopResolver {
  constructor(private readonly shop: ShopService) {}

  @Query(() => [ShopItemModel], { description: 'The catalogue, by kind and then price.' })
  @Allow('anyone')
  async shopItems(
    @Args('all', { type: () => Boolean, defaultValue: false, description: 'Include items that are off sale.' })
    all: boolean,
  ): Promise<Item[]> {
    return (await this.shop.listCatalogue()).filter(({ onSale }) => onSale || all);
  }

  @ResolveField(() => [OwnedItemModel], { description: 'What the player has bought, oldest first.' })
  items(@Parent() { id }: PlayerModel): Promise<OwnedItem[]> {
    return this.shop.listOwnedItems(id);
  }

  @Mutation(() => OwnedItemResult, { description: 'Buys an item with available chips. A player owns each once.' })
  @Allow('player')
  buyItem(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The order.' }) input: BuyItemInput,
  ): Promise<OwnedItem> {
    return this.shop.buyItem(playerId, input);
  }

  @Mutation(() => OwnedItemResult, {
    description: 'Puts an item on, in place of any other of its kind, or takes it off.',
  })
  @Allow('player')
  wearItem(
    @PlayerId() playerId: string,
    @Args('item', ITEM_ARGUMENT) item: string,
    @Args('worn', { type: () => Boolean, defaultValue: true, description: 'False takes it off.' }) worn: boolean,
  ): Promise<OwnedItem> {
    return this.shop.setItemEquipped(playerId, item, worn);
  }

  @Mutation(() => CatalogueResult, { description: 'Adds items, or replaces those with the same ids: all or none.' })
  @Allow('operator')
  @UseGuards(NumberLiteralGuard)
  async putShopItems(
    @Operator() operator: string,
    @Args('items', { type: () => [ShopItemModel], description: 'The items.' }) items: Item[],
    @Reason() reason: string,
  ): Promise<CatalogueChangeModel> {
    return { items: await this.shop.putItems(items, { operator, reason }) };
  }

  @Mutation(() => CatalogueResult, {
    description: 'Takes an item off sale, and out of the catalogue if nobody owns it.',
  })
  @Allow('operator')
  async retireShopItem(
    @Operator() operator: string,
    @Args('item', ITEM_ARGUMENT) item: string,
    @Reason() reason: string,
  ): Promise<CatalogueChangeModel> {
    return { items: [await this.shop.retireItem(item, { operator, reason })] };
  }
}
