import { print } from '@0no-co/graphql.web';
import { signal } from '@preact/signals';
import { CasinoClient, type SubscriptionListener } from '#clients/sdk';
import type { Document } from './graphql.js';

/** About a minute of attempts: long enough for the API to restart. */
const MAX_RETRIES = 30;

export const isApiReachable = signal(true);

/** The login is a cookie that scripts cannot read, and that the browser sends by itself. */
export const client = new CasinoClient({
  url: location.origin,
  retries: MAX_RETRIES,
  onReachable: (isReachable) => (isApiReachable.value = isReachable),
});

export function request<Data, Variables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  return client.request(print(document), variables as Record<string, unknown>);
}

/** Subscribes from a cursor, and resumes after a reconnect. Returns the unsubscribe function. */
export function subscribe<Data extends Record<string, { cursor: string }>, Variables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
  listener: SubscriptionListener<Data[keyof Data]>,
): () => void {
  return client.subscribe(print(document), variables as Record<string, unknown>, listener);
}
