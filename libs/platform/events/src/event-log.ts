import type { Transaction } from '#platform/database';
import { EventEntity } from './event.entity.js';

export type StoredEvent<Payload = unknown> = Omit<EventEntity, 'payload'> & { readonly payload: Payload };

/** The caller holds the lock on the row that counts the stream's events, so numbers commit in order. */
export function appendEvent(tx: Transaction, stream: string, number: number, payload: object): void {
  tx.insert(EventEntity, { stream, number, at: tx.now, payload });
  tx.notifyAfterCommit(stream);
}
