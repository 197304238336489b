import { randomUUID } from 'node:crypto';
import { beforeAll, expect, it } from '@jest/globals';
import { Client, Connection } from '@temporalio/client';
import { findTaskBySubject } from '#platform/scheduler';
import { RoomService } from '#domain/rooms';
import { DrawRoundHost, RoundActivities } from '#domain/draw-host';
import { LONG_BETTING_WINDOW, useCasino } from './support/casino.js';
import { waitForStart } from './support/histories.js';
import { waitUntil } from './support/wait.js';

// A namespace of its own has no search attributes until a worker registers them.
const namespace = `bare-${randomUUID()}`;
beforeAll(async () => {
  const connection = Connection.lazy({ address: process.env.TEST_TEMPORAL_ADDRESS });
  const { workflowService } = connection;
  await workflowService.registerNamespace({ namespace, workflowExecutionRetentionPeriod: { seconds: 86_400 } });
  await waitUntil(() => workflowService.countWorkflowExecutions({ namespace }).catch(() => false));
  await connection.close();
});
const casino = useCasino({ worker: false, env: { TEMPORAL_NAMESPACE: namespace } });
const getClient = () => new Client({ connection: casino.temporal.connection, namespace });
const createActivities = () => new RoundActivities(casino.database, new RoomService(), undefined);
const LONG_WINDOWS = { ...LONG_BETTING_WINDOW, resultWindowMs: 3_600_000 };

async function placeBet(game) {
  const room = await casino.createRoom({ [game]: { pace: LONG_WINDOWS } });
  const player = await casino.createGuest();
  const bet = await (game === 'slots' ? player.spin({ room }) : player.roulette({ room }));
  const roundId = bet.round.id;
  const closeBetting = () => casino.sql('UPDATE rounds SET closes_at = now() WHERE id = $1', roundId);
  return { player, bet, roundId, closeBetting, workflow: getClient().workflow.getHandle(`${game}/${room}/${roundId}`) };
}

it.each([
  ['slots', 'settle', true],
  ['roulette', 'settle', true],
  ['roulette', 'endResult', false],
  ['roulette', 'renew', false],
])('%s: %s waits for an open round to close, then draws and pays it', async (game, step, done) => {
  const { player, bet, roundId, closeBetting } = await placeBet(game);
  const early = await createActivities()[step](roundId);
  expect(early.done).toBe(false);
  expect(early.waitMs).toBeGreaterThan(3_000_000);
  expect((await player.bet(bet.id)).round.status).toBe('OPEN');

  await closeBetting();
  expect(await createActivities()[step](roundId)).toMatchObject({ done });
  expect((await player.bet(bet.id)).round.status).toBe('SETTLED');
});

it('has no work left in any activity of a voided spin', async () => {
  const { roundId } = await placeBet('slots');
  await new DrawRoundHost(casino.database, createActivities()).voidRound(
    { id: roundId },
    { operator: 'test', reason: 'test' },
  );
  for (const step of ['draw', 'settle', 'endResult', 'renew']) {
    expect(await createActivities()[step](roundId)).toEqual({ done: true, waitMs: null });
  }
});

it('runs rounds in a namespace without the search attributes, which doctor names', async () => {
  const { player, bet, closeBetting, workflow } = await placeBet('slots');
  expect((await waitForStart(workflow)).searchAttributes).not.toHaveProperty('CroupierRoom');
  const { stdout } = await casino.runCli(['doctor']);
  expect(stdout).toMatch(/^Search attributes +warn .* lacks CroupierRoom and CroupierGame/m);

  await closeBetting();
  await casino.startWorker();
  await workflow.signal('wake');
  expect((await player.waitForSettlement(bet)).round.status).toBe('SETTLED');
  expect((await casino.runCli(['doctor'])).stdout).toMatch(/^Search attributes +ok /m);
});

it('stops showing a failure whose retries have stopped, and restarts the workflow', async () => {
  const { player, bet, roundId, closeBetting, workflow } = await placeBet('slots');
  await waitForStart(workflow);
  const { workflowId } = workflow;
  const options = { workflowId, taskQueue: 'nobody', workflowIdConflictPolicy: 'TERMINATE_EXISTING' };
  await getClient().workflow.start('slotSpin', options);
  await closeBetting();
  const updateDuty = (change) => casino.sql(`UPDATE scheduled_tasks SET ${change} WHERE workflow_id = $1`, workflowId);

  await updateDuty(`last_error = 'settle: lock timeout', last_error_at = now()`);
  expect((await findTaskBySubject(casino.database, roundId)).lastError).toBe('settle: lock timeout');
  await updateDuty(`last_error_at = now() - interval '1 min'`);
  expect((await findTaskBySubject(casino.database, roundId)).lastError).toBeNull();
  await updateDuty(`due_at = now() - interval '1 min'`);
  expect((await player.waitForSettlement(bet)).round.status).toBe('SETTLED');
});
