import { z } from 'zod';
import { indexByKey, parseInput, Refusal } from '#core/common';
import { type DatabaseSession, sql, type Transaction } from '#platform/database';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import { type Item, parseItemId, itemSchema, MAX_ITEMS, createUnknownItemRefusal } from './item.js';
import { OwnedItemEntity, ShopItemEntity } from './shop-item.entity.js';

const itemsSchema = z
  .array(z.unknown())
  .min(1)
  .max(MAX_ITEMS)
  // The length is checked first, so that an oversized list is not parsed or searched for duplicates.
  .pipe(
    z.array(itemSchema).superRefine((items, context) => {
      items.forEach(({ id }, index) => {
        if (items.findIndex((item) => item.id === id) === index) return;
        context.addIssue({ code: 'custom', path: [index, 'id'], message: `${id} is listed twice` });
      });
    }),
  );

// Serializes catalogue changes, so that MAX_ITEMS holds. It does not block purchases.
const lockCatalogue = sql('LOCK TABLE shop_items IN SHARE ROW EXCLUSIVE MODE');

/** Includes items that are off sale. */
export function readCatalogue(db: DatabaseSession): Promise<Item[]> {
  return db.getRepository(ShopItemEntity).find({ order: { kind: 'ASC', price: 'ASC', id: 'ASC' } });
}

/** Adds the items, or replaces those with the same ids: all of them or none. Other items stay as they are. */
export async function putItems(tx: Transaction, by: AuditContext, input: unknown): Promise<Item[]> {
  const items = parseInput(itemsSchema, input, 'items');
  await tx.query(lockCatalogue);
  const catalogue = indexByKey(await readCatalogue(tx), ({ id }) => id);
  for (const item of items) {
    const { kind } = catalogue.get(item.id) ?? item;
    if (kind !== item.kind) throw new Refusal('INVALID_INPUT', `${item.id} is a ${kind}, and an item keeps its kind.`);
    catalogue.set(item.id, item);
    tx.upsert(ShopItemEntity, item);
  }
  if (catalogue.size > MAX_ITEMS) {
    throw new Refusal('INVALID_INPUT', `The catalogue holds at most ${MAX_ITEMS} items, not ${catalogue.size}.`);
  }
  await recordOperatorAction(tx, by, 'put shop items', items.map(({ id, price }) => `${id}@${price}`).join(' '));
  return items;
}

/** Takes an item off sale. Its owners keep it; if it has none, it leaves the catalogue altogether. */
export async function retireItem(tx: Transaction, by: AuditContext, inputId: string): Promise<Item> {
  const id = parseItemId(inputId);
  await tx.query(lockCatalogue);
  const items = tx.getRepository(ShopItemEntity);
  const item = await items.findOne({ where: { id }, lock: { mode: 'pessimistic_write' } });
  if (!item) throw createUnknownItemRefusal(id);
  const isOwned = await tx.getRepository(OwnedItemEntity).existsBy({ itemId: id });
  await (isOwned ? items.update(id, { onSale: false }) : items.delete(id));
  await recordOperatorAction(tx, by, 'retire shop item', id);
  return Object.assign(item, { onSale: false });
}
