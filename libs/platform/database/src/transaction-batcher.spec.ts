import { expect, it } from '@jest/globals';
import { Refusal } from '#core/common';
import { CommitOutcomeUnknownError } from './commit-errors.js';
import { LOCKED, TransactionBatcher } from './transaction-batcher.js';

/** A batcher on a fake database, which records the rows of each committed transaction. */
function createBatcher({ handleRequest = writeRow, commit = () => undefined, ...options } = {}) {
  const commits = [];
  const database = {
    async transaction(work) {
      const tx = { changeCount: 0, rows: [] };
      const result = await work(tx);
      await commit();
      commits.push(tx.rows);
      return result;
    },
  };
  const batcher = new TransactionBatcher(database, {
    prepare: async (tx) => (request) => handleRequest(tx, request),
    getQueueKey: () => 'all',
    maxQueuedRequests: 100,
    ...options,
  });
  const submitAll = (...requests) =>
    Promise.all(requests.map((request) => batcher.submit(request).catch((error) => error.code ?? error.name)));
  return { batcher, commits, submitAll };
}

function writeRow(tx, request) {
  tx.changeCount++;
  tx.rows.push(request);
  return request;
}

it('commits concurrent requests in one transaction per queue key', async () => {
  const { commits, submitAll } = createBatcher({ getQueueKey: (request) => String(request % 2) });
  expect(await submitAll(1, 2, 3, 4)).toEqual([1, 2, 3, 4]);
  expect(commits.map(String)).toEqual(['1,3', '2,4']);
});

it('resolves a request only after the commit', async () => {
  const { batcher, commits } = createBatcher({ commit: () => new Promise((resolve) => setTimeout(resolve, 20)) });
  await batcher.submit(1);
  expect(commits).toEqual([[1]]);
});

it.each([
  ['before', ['1,3']],
  ['after', ['1', '3']],
])('commits only the other requests when one is refused %s its write', async (order, expectedCommits) => {
  const { commits, submitAll } = createBatcher({
    handleRequest(tx, request) {
      if (request !== 2 || order === 'after') writeRow(tx, request);
      if (request === 2) throw new Refusal('NOT_FOUND', 'No such row.');
      return request;
    },
  });
  expect(await submitAll(1, 2, 3)).toEqual([1, 'NOT_FOUND', 3]);
  expect(commits.map(String)).toEqual(expectedCommits);
});

it('never retries a batch whose commit outcome is unknown', async () => {
  let commitCount = 0;
  const error = new CommitOutcomeUnknownError();
  const { submitAll } = createBatcher({ commit: () => (commitCount++, Promise.reject(error)) });
  expect(await submitAll(1, 2)).toEqual([error.name, error.name]);
  expect(commitCount).toBe(1);
});

it('retries a LOCKED request in a later transaction', async () => {
  const lockedRequests = new Set([1]);
  const { commits, submitAll } = createBatcher({
    handleRequest: (tx, request) => (lockedRequests.delete(request) ? LOCKED : writeRow(tx, request)),
  });
  expect(await submitAll(1, 2)).toEqual([1, 2]);
  expect(commits).toEqual([[2], [1]]);
});

it('refuses requests over maxQueuedRequests until the queue drains', async () => {
  const { submitAll } = createBatcher({ maxQueuedRequests: 2 });
  expect(await submitAll(1, 2, 3)).toEqual([1, 2, 'BUSY']);
  expect(await submitAll(3)).toEqual([3]);
});
