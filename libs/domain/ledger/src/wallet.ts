import { indexByKey, assertDefined, quoteText, Refusal } from '#core/common';
import { isId, type Queryable, sql, type Transaction } from '#platform/database';
import { appendEvent } from '#platform/events';
import { Wallet } from './wallet.entity.js';

export interface Balance {
  readonly available: number;
  readonly reserved: number;
}

declare const locked: unique symbol;

/** A branded type that only the lock functions return, so nothing can post to an unlocked wallet. */
export type LockedWallet = Wallet & { readonly [locked]: true };

export type LockedWallets = ReadonlyMap<string, LockedWallet>;

/** Each `kind` adds its own fields. */
export interface PlayerEventPayload {
  readonly kind: string;
}

const LOCK = 'SELECT * FROM wallets WHERE player_id = ANY($1) ORDER BY player_id FOR NO KEY UPDATE';
const selectLocking = sql<LockedWallet, [playerIds: readonly string[]]>(LOCK);
const selectSkipLocked = sql<LockedWallet, [playerIds: readonly string[]]>(`${LOCK} SKIP LOCKED`);
const selectWallets = sql<Wallet, [playerIds: readonly string[]]>('SELECT * FROM wallets WHERE player_id = ANY($1)');
const insertWallet = sql<LockedWallet, [playerId: string]>('INSERT INTO wallets (player_id) VALUES ($1) RETURNING *');

export async function createWallet(tx: Transaction, playerId: string): Promise<LockedWallet> {
  return assertDefined((await tx.query(insertWallet, playerId))[0], `new wallet of playerId=${playerId}`);
}

export async function readWallet(db: Queryable, playerId: string): Promise<Wallet> {
  return assertDefined((await db.query(selectWallets, [playerId]))[0], `wallet of playerId=${playerId}`);
}

/** Takes no locks. Keyed by player id. */
export async function readWallets(db: Queryable, playerIds: readonly string[]): Promise<ReadonlyMap<string, Wallet>> {
  return indexByKey(playerIds.length > 0 ? await db.query(selectWallets, playerIds) : [], (wallet) => wallet.playerId);
}

/** Lock each wallet once per transaction, after any table and round. */
export async function lockWallets(tx: Transaction, playerIds: readonly string[]): Promise<LockedWallets> {
  return indexByKey(await tx.query(selectLocking, playerIds), (wallet) => wallet.playerId);
}

export async function lockWallet(tx: Transaction, playerId: string): Promise<LockedWallet> {
  return assertDefined((await lockWallets(tx, [playerId])).get(playerId), `wallet of playerId=${playerId}`);
}

/** For an unvalidated `playerId`. */
export async function lockWalletOrRefuse(tx: Transaction, playerId: string): Promise<LockedWallet> {
  const [wallet] = isId(playerId) ? await tx.query(selectLocking, [playerId]) : [];
  if (!wallet) throw new Refusal('NOT_FOUND', `No player has the id ${quoteText(playerId)}.`);
  return wallet;
}

/** Skips wallets that another transaction has locked, so that one cannot stall a batch. */
export async function tryLockWallets(tx: Transaction, playerIds: readonly string[]): Promise<LockedWallets> {
  return indexByKey(await tx.query(selectSkipLocked, playerIds), (wallet) => wallet.playerId);
}

export function checkFunds({ available }: Balance, amount: number): void {
  if (amount <= available) return;
  throw new Refusal('INSUFFICIENT_CHIPS', `This needs ${amount} chips, and the wallet has ${available} available.`);
}

export function updateWallet(tx: Transaction, wallet: LockedWallet, change: Partial<Wallet>): void {
  tx.update(Wallet, wallet, change);
}

export function markBailoutGranted(tx: Transaction, wallet: LockedWallet): void {
  updateWallet(tx, wallet, { bailoutGrantedAt: tx.now });
}

export function setJoinQuotaReset(tx: Transaction, wallet: LockedWallet, joinQuotaResetsAt: number): void {
  updateWallet(tx, wallet, { joinQuotaResetsAt });
}

/** Unlike `updateWallet`, it cannot change a balance, so other libs may call it. */
export function updateWalletAttributes(
  tx: Transaction,
  wallet: LockedWallet,
  change: Partial<Pick<Wallet, 'grantedAt' | 'limits' | 'locations'>>,
): void {
  updateWallet(tx, wallet, change);
}

/** Appends an event to the player's stream, with the current balance. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- lets a kind bring its own fields
export function appendPlayerEvent<Payload extends PlayerEventPayload>(
  tx: Transaction,
  wallet: LockedWallet,
  payload: Payload,
): void {
  updateWallet(tx, wallet, { lastEvent: wallet.lastEvent + 1 });
  const { available, reserved } = wallet;
  appendEvent(tx, wallet.playerId, wallet.lastEvent, { ...payload, wallet: { available, reserved } });
}
