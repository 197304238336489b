import { Module } from '@nestjs/common';
import { EquippedItemsResolver } from './equipped-items.resolver.js';
import { ShopResolver } from './shop.resolver.js';
import { ShopService } from './shop.service.js';

@Module({ providers: [ShopService, ShopResolver, EquippedItemsResolver] })
export class ShopModule {}
