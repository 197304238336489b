import { Injectable } from '@nestjs/common';
import type { AuditContext } from '#domain/players';
import {
  buyItem,
  type Item,
  listOwnedItems,
  type OwnedItem,
  putItems,
  readCatalogue,
  retireItem,
  setItemEquipped,
  type PurchaseRequest,
  listEquippedItems,
} from '#domain/shop';
import { Database } from '#platform/database';

@Injectable()
export class ShopService {
  constructor(private readonly database: Database) {}

  listCatalogue(): Promise<Item[]> {
    return readCatalogue(this.database);
  }

  listOwnedItems(playerId: string): Promise<OwnedItem[]> {
    return listOwnedItems(this.database, playerId);
  }

  buyItem(playerId: string, input: PurchaseRequest): Promise<OwnedItem> {
    return this.database.transaction((tx) => buyItem(tx, playerId, input));
  }

  setItemEquipped(playerId: string, item: string, worn: boolean): Promise<OwnedItem> {
    return this.database.transaction((tx) => setItemEquipped(tx, playerId, item, worn));
  }

  putItems(items: Item[], audit: AuditContext): Promise<Item[]> {
    return this.database.transaction((tx) => putItems(tx, audit, items));
  }

  retireItem(item: string, audit: AuditContext): Promise<Item> {
    return this.database.transaction((tx) => retireItem(tx, audit, item));
  }

  listEquippedItems(playerIds: readonly string[]): Promise<Item[][]> {
    return listEquippedItems(this.database, playerIds);
  }
}
