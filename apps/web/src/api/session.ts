import { batch, computed, signal } from '@preact/signals';
import { ApiError, replaceHouseSeed } from '#clients/sdk';
import { client, subscribe, isApiReachable, request } from './client.js';
import { setServerTime } from './clock.js';
import { clearPendingCommands, generateRandomHex, resendPendingCommands } from './commands.js';
import { BET } from './fragments.js';
import { graphql, type ResultOf } from './graphql.js';

const ME = graphql(`
  query Me {
    serverTime
    me {
      id
      name
      kind
      onLeaderboard
      cursor
      wallet {
        available
        reserved
      }
      seedPair {
        commitment
        nextCommitment
        clientSeed
        clientSeedByHouse
      }
    }
  }
`);

const EVENTS = graphql(
  `
    subscription PlayerEvents($after: String) {
      playerEvents(after: $after) {
        cursor
        kind
        chips
        wallet {
          available
          reserved
        }
        bets {
          ...BetFields
        }
      }
    }
  `,
  [BET],
);

export type Player = ResultOf<typeof ME>['me'];
export type PlayerEvent = ResultOf<typeof EVENTS>['playerEvents'];

/** Null for a visitor, and undefined until that is known. */
export const player = signal<Player | null | undefined>(undefined);
export const wallet = signal({ available: 0, reserved: 0 });
/** Payouts by bet id that are excluded from the displayed balance until their animation ends. */
export const withheldPayouts = signal<ReadonlyMap<string, number>>(new Map());
export const balance = computed(() =>
  Math.max(
    0,
    [...withheldPayouts.value.values()].reduce((left, chips) => left - chips, wallet.value.available),
  ),
);

const listeners = new Set<(event: PlayerEvent) => void>();
let unsubscribe: (() => void) | undefined;

export function onPlayerEvent(listener: (event: PlayerEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Runs before the player is published to the page, so that no stake is placed on a client seed of the house's. */
async function fetchPlayerWithOwnSeed(): Promise<ResultOf<typeof ME>> {
  const snapshot = await request(ME, {});
  if (!snapshot.me.seedPair.clientSeedByHouse) return snapshot;
  await replaceHouseSeed(client, generateRandomHex());
  return request(ME, {});
}

/** Refetches the player. Only events update the wallet, because they are ordered. */
export async function refreshPlayer(): Promise<Player | null> {
  try {
    const { me, serverTime } = await fetchPlayerWithOwnSeed();
    setServerTime(serverTime);
    return (player.value = me);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== 'UNAUTHENTICATED') throw error;
    unsubscribe?.();
    clearPendingCommands();
    return (player.value = null);
  }
}

/** Fetches the player, and subscribes to their events from the snapshot's cursor. */
export async function openSession(): Promise<void> {
  const me = await refreshPlayer();
  unsubscribe?.();
  if (!me) return;
  wallet.value = me.wallet;
  unsubscribe = subscribe(
    EVENTS,
    { after: me.cursor },
    {
      onEvent: (event) =>
        batch(() => {
          wallet.value = event.wallet;
          for (const listener of listeners) listener(event);
        }),
      onError: () => setTimeout(() => void openSession(), 1_000),
    },
  );
  await resendPendingCommands();
}

// An open round blocks the replacement of the house's seed, so it is tried again when a bet ends.
onPlayerEvent(({ bets }) => {
  const hasBetEnded = bets.some(({ status }) => status !== 'OPEN');
  if (hasBetEnded && player.value?.seedPair.clientSeedByHouse) refreshPlayer().catch(() => undefined);
});

// A socket also closes when its login ends, and only a request can tell that from an outage.
isApiReachable.subscribe((isReachable) => {
  if (!isReachable && player.value) refreshPlayer().catch(() => undefined);
});
