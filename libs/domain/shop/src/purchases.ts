import { assertDefined, Refusal } from '#core/common';
import { sql, type Transaction } from '#platform/database';
import {
  appendPlayerEvent,
  checkFunds,
  lockWallet,
  createIdempotentRequest,
  postLedgerEntries,
  IdempotencyStore,
} from '#domain/ledger';
import { type Item, parseItemId, createUnknownItemRefusal } from './item.js';
import { findOwnedItem, type OwnedItem } from './inventory.js';
import { OwnedItemEntity } from './shop-item.entity.js';

export interface PurchaseRequest {
  readonly item: string;
  readonly requestId: string;
  readonly expectedPrice?: number | null;
}

// The lock keeps the item from being repriced or retired between this read and the commit.
const selectItem = sql<Item, [id: string]>('SELECT * FROM shop_items WHERE id = $1 FOR SHARE');

/** The debit and the item commit together. */
export async function buyItem(tx: Transaction, playerId: string, purchase: PurchaseRequest): Promise<OwnedItem> {
  const id = parseItemId(purchase.item);
  const request = createIdempotentRequest(playerId, purchase.requestId, ['buy', id]);
  const wallet = await lockWallet(tx, playerId);
  const log = await IdempotencyStore.load(tx, [request]);
  const isRepeat = log.findPreviousResult(request) !== undefined;
  const owned = await findOwnedItem(tx, playerId, id);
  if (isRepeat) return assertDefined(owned, `itemId=${id} of playerId=${playerId}`);
  if (owned) throw new Refusal('ALREADY_OWNED', `You already own ${owned.item.name}.`);

  const [item] = await tx.query(selectItem, id);
  if (!item?.onSale) throw createUnknownItemRefusal(id);
  const { kind, name, price } = item;
  if (price !== (purchase.expectedPrice ?? price))
    throw new Refusal('PRICE_CHANGED', `${name} now costs ${price} chips.`);
  checkFunds(wallet, price);

  const boughtAt = await tx.readClock();
  const operationKey = `${id}.${playerId}/buy`;
  postLedgerEntries(tx, [
    {
      wallet,
      operationKey,
      kind: 'PURCHASE',
      counterparty: 'shop',
      availableDelta: -price,
      reservedDelta: 0,
      note: name,
    },
  ]);
  appendPlayerEvent(tx, wallet, { kind: 'ITEM_BOUGHT', chips: price });
  log.recordResult(request, { item: id });
  tx.insert(OwnedItemEntity, { playerId, itemId: id, kind, paid: price, boughtAt, worn: false });
  return { item, paid: price, boughtAt, worn: false };
}
