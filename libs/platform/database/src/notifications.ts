import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from '#platform/config';
import { configureSession, createClientConfig, DatabaseClient } from './connection.js';
import { type Queryable, sql } from './statement.js';

const CHANNEL = 'croupier_wakeups';
/** A payload must stay under 8,000 bytes, and a key is a UUID. */
const KEYS_PER_PAYLOAD = 200;
const SEND_INTERVAL_MS = 25;
const RECONNECT_DELAY_MS = 500;

const sendNotifications = sql<never, [payloads: string[]]>(
  `SELECT pg_notify('${CHANNEL}', payload) FROM unnest($1::text[]) AS payload`,
);

/**
 * NOTIFY takes a cluster-wide lock at commit, so it stays out of money transactions: keys are sent afterwards,
 * in batches. A notification can be lost, so listeners also poll.
 */
export class NotificationPublisher {
  private readonly keys = new Set<string>();
  private sending: Promise<void> | undefined;

  constructor(private readonly database: Queryable) {}

  send(keys: ReadonlySet<string>): void {
    for (const key of keys) this.keys.add(key);
    if (this.keys.size > 0) this.sending ??= this.sendAll();
  }

  async waitUntilSent(): Promise<void> {
    await this.sending;
  }

  private async sendAll(): Promise<void> {
    while (this.keys.size > 0) {
      const keys = [...this.keys];
      this.keys.clear();
      const payloads: string[] = [];
      while (keys.length > 0) payloads.push(keys.splice(-KEYS_PER_PAYLOAD).join());
      await this.database
        .query(sendNotifications, payloads)
        .catch((error: unknown) => logger.warn({ err: error }, 'Sending notifications failed'));
      await sleep(SEND_INTERVAL_MS);
    }
    this.sending = undefined;
  }
}

/** Calls `onNotification` with each key that any process sends, reconnecting as needed, until the signal aborts. */
export async function listenForNotifications(
  url: string,
  onNotification: (key: string) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const client = new DatabaseClient({ ...createClientConfig(url), application_name: 'croupier wake-ups' });
    const close = (): void => void client.end();
    const disconnected = new Promise<void>((resolve) => client.on('error', () => resolve()).on('end', resolve));
    client.on('notification', ({ payload = '' }) => payload.split(',').forEach((key) => onNotification(key)));
    signal.addEventListener('abort', close);
    try {
      await client.connect();
      await configureSession(client);
      await client.query(`LISTEN ${CHANNEL}`);
      await disconnected;
    } catch (error) {
      logger.debug({ err: error }, 'Listening for notifications failed');
    }
    signal.removeEventListener('abort', close);
    close();
    await sleep(RECONNECT_DELAY_MS, undefined, { ref: false });
  }
}
