import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import DataLoader from 'dataloader';
import type { Item } from '#domain/shop';
import { PublicPlayerModel } from '../players/public-player.model.js';
import { ShopItemModel } from './shop.model.js';
import { ShopService } from './shop.service.js';

@Resolver(() => PublicPlayerModel)
export class EquippedItemsResolver {
  // A table's seats, or a whole leaderboard, share one query.
  private readonly loader = new DataLoader((ids: readonly string[]) => this.shop.listEquippedItems(ids), {
    cache: false,
    batchScheduleFn: setImmediate,
    maxBatchSize: 1_000,
  });

  constructor(private readonly shop: ShopService) {}

  @ResolveField(() => [ShopItemModel], { description: 'The cosmetics that they have on: at most one of each kind.' })
  wearing(@Parent() { id }: PublicPlayerModel): Promise<Item[]> {
    return this.loader.load(id);
  }
}
