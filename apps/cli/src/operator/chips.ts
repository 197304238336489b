import { randomUUID } from 'node:crypto';
import { type Balance, listLedgerEntries } from '#domain/ledger';
import { adjustBalance, requireAccount } from '#domain/players';
import { type Item, putItems, readCatalogue, retireItem } from '#domain/shop';
import { readDocument } from '../document.js';
import type { ChangeOptions } from '../options.js';
import { formatTable, formatTime, type JsonOption, printOutput, sanitizeText } from '../output.js';
import { createAuditContext, withTransaction } from './context.js';

export interface AdjustOptions extends ChangeOptions {
  readonly requestId?: string;
}

const RECENT_ENTRY_COUNT = 20;

const formatBalance = ({ available, reserved }: Balance): string =>
  `${available} chips available and ${reserved} reserved`;

export async function showBalance(playerId: string, options: JsonOption): Promise<void> {
  const { player, entries } = await withTransaction(async (tx) => ({
    player: await requireAccount(tx, playerId),
    entries: await listLedgerEntries(tx, playerId, Number.MAX_SAFE_INTEGER, RECENT_ENTRY_COUNT),
  }));
  const { available = 0, reserved = 0 } = entries[0] ?? {};
  const rows = entries.map((entry) => [
    formatTime(entry.at),
    entry.kind,
    entry.availableDelta,
    entry.reservedDelta,
    entry.note,
  ]);
  printOutput(options, { player, available, reserved, entries }, () => {
    const table = formatTable(['WHEN', 'KIND', 'AVAILABLE', 'RESERVED', 'NOTE'], rows);
    return `${sanitizeText(player.name)} has ${formatBalance({ available, reserved })}.\n\n${table}`;
  });
}

export async function adjustChips(playerId: string, chips: number, options: AdjustOptions): Promise<void> {
  const { reason, requestId = randomUUID() } = options;
  const adjustment = await withTransaction((tx) =>
    adjustBalance(tx, createAuditContext(reason), { playerId, requestId, chips }),
  );
  printOutput(options, adjustment, () => `Adjusted by ${chips}, which left ${formatBalance(adjustment.wallet)}.`);
}

function printItems(options: JsonOption, items: readonly Item[]): void {
  const rows = items.map(({ id, kind, name, price, colour, onSale, emoji }) => [
    id,
    kind,
    name,
    price,
    onSale ? 'yes' : 'no',
    colour,
    emoji,
  ]);
  printOutput(options, items, () => formatTable(['ITEM', 'KIND', 'NAME', 'PRICE', 'ON SALE', 'COLOUR', 'EMOJI'], rows));
}

export async function listItems(options: JsonOption): Promise<void> {
  printItems(options, await withTransaction(readCatalogue));
}

export async function importItems(file: string, options: ChangeOptions): Promise<void> {
  const items = await readDocument(file);
  printItems(options, await withTransaction((tx) => putItems(tx, createAuditContext(options.reason), items)));
}

export async function retireShopItem(id: string, options: ChangeOptions): Promise<void> {
  printItems(options, [await withTransaction((tx) => retireItem(tx, createAuditContext(options.reason), id))]);
}
