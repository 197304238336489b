import { quoteText, Refusal } from '#core/common';
import { type Queryable, sql, type Transaction } from '#platform/database';
import { lockWallet } from '#domain/ledger';
import { type Item, parseItemId } from './item.js';
import { OwnedItemEntity } from './shop-item.entity.js';

export interface OwnedItem {
  readonly item: Item;
  readonly paid: number;
  readonly boughtAt: number;
  readonly worn: boolean;
}

type Row = Item & Omit<OwnedItem, 'item'> & { readonly playerId: string };

const SELECT = `
  SELECT item.*, player_id, paid, bought_at, worn
  FROM owned_items, LATERAL (SELECT * FROM shop_items WHERE id = item_id LIMIT 1) AS item`;
const selectOwned = sql<Row, [playerId: string]>(`${SELECT} WHERE player_id = $1 ORDER BY bought_at, item_id`);
const selectOne = sql<Row, [playerId: string, itemId: string]>(`${SELECT} WHERE player_id = $1 AND item_id = $2`);
const selectWorn = sql<Row, [playerIds: readonly string[]]>(
  `${SELECT} WHERE player_id = ANY($1) AND worn ORDER BY item.kind`,
);

function toOwnedItem({ id, kind, name, price, emoji, colour, onSale, paid, boughtAt, worn }: Row): OwnedItem {
  return { item: { id, kind, name, price, emoji, colour, onSale }, paid, boughtAt, worn };
}

export async function listOwnedItems(db: Queryable, playerId: string): Promise<OwnedItem[]> {
  return (await db.query(selectOwned, playerId)).map(toOwnedItem);
}

export async function findOwnedItem(db: Queryable, playerId: string, id: string): Promise<OwnedItem | undefined> {
  return (await db.query(selectOne, playerId, id)).map(toOwnedItem)[0];
}

/** A list for each player, in the order given. */
export async function listEquippedItems(db: Queryable, playerIds: readonly string[]): Promise<Item[][]> {
  const worn = Map.groupBy(await db.query(selectWorn, playerIds), ({ playerId }) => playerId);
  return playerIds.map((id) => (worn.get(id) ?? []).map((row) => toOwnedItem(row).item));
}

/** Equipping an item unequips the previous one of its kind. */
export async function setItemEquipped(
  tx: Transaction,
  playerId: string,
  inputId: string,
  worn: boolean,
): Promise<OwnedItem> {
  const id = parseItemId(inputId);
  // Serializes a player's changes.
  await lockWallet(tx, playerId);
  const owned = await findOwnedItem(tx, playerId, id);
  if (!owned) throw new Refusal('NOT_FOUND', `You do not own ${quoteText(id)}.`);
  const ownedItems = tx.getRepository(OwnedItemEntity);
  if (worn) await ownedItems.update({ playerId, kind: owned.item.kind, worn }, { worn: false });
  await ownedItems.update({ playerId, itemId: id }, { worn });
  return { ...owned, worn };
}
