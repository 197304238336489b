import { expect, it, jest } from '@jest/globals';
import { Database, runMigrations, TransactionBatcher } from '#platform/database';
import { createEmptyDatabase } from './support/casino.js';

it('commits a single request without waiting for any timer', async () => {
  const url = await createEmptyDatabase();
  await runMigrations(url);
  const database = await Database.connect(url, 1);
  const transactions = new TransactionBatcher(database, {
    prepare: async () => (request) => `answer to ${request}`,
    getQueueKey: () => 'only',
    maxQueuedRequests: 1,
  });
  // From here no timer ever fires.
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
  try {
    expect(await transactions.submit('one')).toBe('answer to one');
  } finally {
    jest.useRealTimers();
    await database.onApplicationShutdown();
  }
});
