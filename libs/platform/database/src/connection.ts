import pg from 'pg';
import { SettingsError } from '#platform/config';

export type SessionSettings = Readonly<Record<string, string>>;

const CONNECT_TIMEOUT_MS = 5_000;

/** What the code assumes of every session, whatever the URL, the role or the server sets. */
const REQUIRED_SETTINGS: SessionSettings = {
  client_encoding: 'UTF8',
  datestyle: 'ISO',
  default_transaction_isolation: 'read committed',
  idle_session_timeout: '0',
};

/** For migrations, and for sessions that wait on an advisory lock. */
export const NO_TIMEOUTS: SessionSettings = {
  statement_timeout: '0',
  lock_timeout: '0',
  idle_in_transaction_session_timeout: '0',
};

// Every value of synchronous_commit but `off` is durable, and some are stricter than `on`.
const SET_SETTINGS = `
  SELECT set_config(key, value, false) FROM json_each_text($1)
  UNION ALL SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/**
 * A lost connection fails its queries and also emits an error. Neither the pool nor TypeORM has a listener while one
 * hands the client to the other, and an unhandled error event ends the process.
 */
export class DatabaseClient extends pg.Client {
  connectionError: Error | undefined;

  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', (error) => (this.connectionError ??= error));
  }
}

/** Runs after connecting, because parameters in the URL replace start-up options and PgBouncer rejects them. */
export async function configureSession(client: pg.Client, settings: SessionSettings = {}): Promise<void> {
  await client.query(SET_SETTINGS, [JSON.stringify({ ...REQUIRED_SETTINGS, ...settings })]);
}

/** The URL's parameters take precedence over these. */
export function createClientConfig(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: 'croupier',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
  };
}

/** The pool discards a connection for which `onConnect` rejects. */
export function createPoolConfig(url: string, onConnect: (client: pg.Client) => Promise<void>): pg.PoolConfig {
  const config = { Client: DatabaseClient, pipeline: true, idleTimeoutMillis: 300_000, onConnect };
  return { ...createClientConfig(url), ...(config as unknown as pg.PoolConfig) };
}

async function withClient<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new DatabaseClient(createClientConfig(url));
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}

/** Holds a session-level advisory lock during `work`. Rejects at once if the lock's connection is lost. */
export function withAdvisoryLock<T>(url: string, key: number, work: () => Promise<T>): Promise<T> {
  return withClient(url, async (client) => {
    await configureSession(client, NO_TIMEOUTS);
    await client.query('SELECT pg_advisory_lock($1)', [key]);
    return Promise.race([work(), new Promise<never>((_resolve, reject) => client.on('error', reject))]);
  });
}

/** A transaction pooler would silently drop session settings, advisory locks and LISTEN. */
export function assertSessionPooling(url: string): Promise<void> {
  const readBackendPid = async (client: pg.Client): Promise<number | undefined> =>
    (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0]?.pid;
  return withClient(url, async (client) => {
    const pid = await readBackendPid(client);
    const otherClientPid = await withClient(url, readBackendPid);
    if (otherClientPid === pid || (await readBackendPid(client)) !== pid) {
      throw new SettingsError(
        'DATABASE_URL points to a pooler that shares sessions between clients. ' +
          'Use session mode (pool_mode = session in PgBouncer), or connect to PostgreSQL directly.',
      );
    }
  });
}
