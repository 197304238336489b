import { setTimeout as sleep } from 'node:timers/promises';
import type { Guest, GraphqlClient } from './graphql-client.js';
import { subscribe } from './socket.js';

const EVENTS = `subscription ($after: String) {
  result: playerEvents(after: $after) { kind bets { status returned round { renewsAt } } }
}`;

/** Both are measured from the moment that the mutation is sent. */
export interface SpinLatency {
  readonly mutationMs: number;
  readonly resultMs: number;
}

/** Plays one spin to the end of its renewal window. */
export type Spinner = () => Promise<SpinLatency>;

export async function createSpinner(
  client: GraphqlClient,
  guest: Guest,
  placeSpin: (guest: Guest) => Promise<unknown>,
): Promise<Spinner> {
  let onSettled: (renewsAt: string) => void = () => undefined;
  const { cursor: after } = await client.request<{ cursor: string }>(guest.token, '{ result: me { cursor } }');
  await subscribe<{ kind: string; bets: [{ round: { renewsAt: string } }] }>(
    client.url,
    { token: guest.token, query: EVENTS, variables: { after } },
    ({ kind, bets }) => kind === 'BETS_SETTLED' && onSettled(bets[0].round.renewsAt),
  );
  return async () => {
    const settled = new Promise<string>((resolve) => (onSettled = resolve));
    const sentAt = performance.now();
    await placeSpin(guest);
    const mutationMs = performance.now() - sentAt;
    const renewsAt = await settled;
    const resultMs = performance.now() - sentAt;
    await sleep(Math.max(Date.parse(renewsAt) - Date.now() + 5, 0));
    return { mutationMs, resultMs };
  };
}
