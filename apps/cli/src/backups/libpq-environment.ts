import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ConnectionOptions, getCACertificates } from 'node:tls';
import pg from 'pg';

/** URL parameters that libpq takes as they are. It rejects any that it does not know, such as `uselibpqcompat`. */
const VARIABLE_BY_PARAMETER = {
  application_name: 'PGAPPNAME',
  channel_binding: 'PGCHANNELBINDING',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  gssencmode: 'PGGSSENCMODE',
  options: 'PGOPTIONS',
  require_auth: 'PGREQUIREAUTH',
  sslcrl: 'PGSSLCRL',
  sslnegotiation: 'PGSSLNEGOTIATION',
};

function getSslMode({ rejectUnauthorized, checkServerIdentity }: ConnectionOptions): string {
  if (rejectUnauthorized === false) return 'require';
  return checkServerIdentity ? 'verify-ca' : 'verify-full';
}

/** Writes the driver's certificates and key to `directory`, since libpq reads them only from files. */
async function createTlsEnvironment(tls: ConnectionOptions, directory: string): Promise<NodeJS.ProcessEnv> {
  const sslMode = getSslMode(tls);
  // In `require` mode, libpq verifies the server if the root certificate file exists.
  const ca = sslMode === 'require' ? undefined : (tls.ca ?? getCACertificates().join('\n'));
  const environment: NodeJS.ProcessEnv = { PGSSLMODE: sslMode };
  for (const [variable, pem] of Object.entries({ PGSSLROOTCERT: ca, PGSSLCERT: tls.cert, PGSSLKEY: tls.key })) {
    const path = (environment[variable] = join(directory, variable));
    if (typeof pem === 'string') await writeFile(path, pem, { mode: 0o600 });
  }
  return environment;
}

/**
 * Calls `work` with the variables that make a libpq program connect as node-postgres does for `url`: the two read
 * the same URL differently. Variables also keep the password out of the process list.
 */
export async function withLibpqEnvironment<T>(
  url: string,
  work: (environment: NodeJS.ProcessEnv) => Promise<T>,
): Promise<T> {
  const client = new pg.Client(url);
  const ssl = client.ssl as boolean | ConnectionOptions;
  await using directory = await mkdtempDisposable(join(tmpdir(), 'croupier-libpq-'));
  const environment: NodeJS.ProcessEnv = {
    PGHOST: client.host,
    PGPORT: String(client.port),
    PGUSER: client.user,
    PGPASSWORD: client.password || undefined,
    PGDATABASE: client.database,
    // The driver ignores these two, which would send libpq to another server.
    PGHOSTADDR: undefined,
    PGSERVICE: undefined,
    ...(ssl ? await createTlsEnvironment(ssl === true ? {} : ssl, directory.path) : { PGSSLMODE: 'disable' }),
  };
  const parameters = new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
  for (const [parameter, variable] of Object.entries(VARIABLE_BY_PARAMETER)) {
    const value = parameters.get(parameter);
    if (value !== null) environment[variable] = value;
  }
  return await work(environment);
}
