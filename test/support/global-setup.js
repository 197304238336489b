import { mkdtemp } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres, startTemporal, awaitAllOrThrow } from '#operations/local-servers';
import globalTeardown from './global-teardown.js';

/** Starts the one PostgreSQL and the one Temporal that the end-to-end tests share. Jest runs it on the built code. */
export default async function globalSetup() {
  // Keeps a developer's own .env out of every command that a test runs.
  process.env.CROUPIER_ENV_FILE = devNull;
  const directory = await mkdtemp(join(tmpdir(), 'croupier-test-'));
  process.env.TEST_DIRECTORY = directory;
  // The suite starts the API, the worker and the CLI hundreds of times.
  process.env.NODE_COMPILE_CACHE = join(directory, 'compile-cache');
  const starts = [
    startPostgres({ directory: join(directory, 'postgres') }),
    startTemporal({ directory: join(directory, 'temporal') }),
  ];
  globalThis.testServers = { directory, starts };
  try {
    const [postgres, temporal] = await awaitAllOrThrow(starts);
    process.env.TEST_DATABASE_URL = postgres.url;
    process.env.TEST_TEMPORAL_ADDRESS = temporal.address;
  } catch (error) {
    await globalTeardown();
    throw error;
  }
}
