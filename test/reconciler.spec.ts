import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, it, jest } from '@jest/globals';
import { Database, runMigrations, sql } from '#platform/database';
import { findTasks, Reconciler } from '#platform/scheduler';
import { createEmptyDatabase } from './support/casino.js';

const deleteTasks = sql('DELETE FROM scheduled_tasks');
const insertTaskRow = sql(`
  INSERT INTO scheduled_tasks (workflow_id, workflow_type, subject_id, due_at, signal_count, last_error, last_error_at)
  VALUES ('task', 'table', $1, now() - $2 * interval '1 s', $3, $4, now() - $5 * interval '1 s')`);

let database, scheduler, reconciler;

const insertTask = ({ overdueSeconds = 10, signalCount = 0, errorAgeSeconds = null } = {}) =>
  database.query(
    insertTaskRow,
    randomUUID(),
    overdueSeconds,
    signalCount,
    errorAgeSeconds && 'failed',
    errorAgeSeconds,
  );

beforeAll(async () => {
  const url = await createEmptyDatabase();
  await runMigrations(url);
  database = await Database.connect(url, 2);
});

beforeEach(async () => {
  await database.query(deleteTasks);
  scheduler = { getBacklogSeconds: jest.fn(async () => 0), signalWithStart: jest.fn(), restartWorkflow: jest.fn() };
  reconciler = new Reconciler(database, scheduler);
});

afterAll(() => database.onApplicationShutdown());

it.each([
  ['ignores a task that is not due', { overdueSeconds: -60 }, 0, [0, 0]],
  ['signals an overdue task', {}, 0, [1, 0]],
  ['ignores a delay within the backlog', { overdueSeconds: 5 }, 15, [0, 0]],
  ['caps the backlog estimate', { overdueSeconds: 30 }, 3_600, [1, 0]],
  ['restarts the workflow in place of the sixth signal', { signalCount: 5 }, 0, [0, 1]],
  ['does not restart while an activity is being retried', { signalCount: 5, errorAgeSeconds: 1 }, 0, [1, 0]],
  ['restarts once the retries have stopped', { errorAgeSeconds: 60 }, 0, [0, 1]],
])('%s', async (_title, task, backlogSeconds, expectedCallCounts) => {
  await insertTask(task);
  scheduler.getBacklogSeconds.mockResolvedValue(backlogSeconds);
  await reconciler.reconcileTasks();
  expect([scheduler.signalWithStart, scheduler.restartWorkflow].map(({ mock }) => mock.calls.length)).toEqual(
    expectedCallCounts,
  );
});

it('signals a task once across concurrent and repeated passes', async () => {
  await insertTask();
  await Promise.all([reconciler.reconcileTasks(), reconciler.reconcileTasks()]);
  await reconciler.reconcileTasks();
  expect(scheduler.signalWithStart).toHaveBeenCalledTimes(1);
});

it('releases its claim when the signal fails', async () => {
  await insertTask();
  scheduler.signalWithStart.mockRejectedValueOnce(new Error('unreachable'));
  await expect(reconciler.reconcileTasks()).rejects.toThrow('unreachable');
  expect(await findTasks(database, ['task'])).toMatchObject([{ signalCount: 0, lastSignaledAt: null }]);
});
