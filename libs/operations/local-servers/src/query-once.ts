import pg from 'pg';

/** Runs one statement on a connection of its own. */
export async function queryOnce<Row extends object>(
  server: string | pg.ClientConfig,
  text: string,
  ...values: unknown[]
): Promise<Row[]> {
  const client = new pg.Client(server);
  // A lost connection fails the query, and also emits an error that would end the process without a listener.
  client.on('error', () => undefined);
  try {
    await client.connect();
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}
