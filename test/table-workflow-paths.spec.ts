import { expect, it } from '@jest/globals';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { useCasino } from './support/casino.js';
import {
  waitForTimer,
  fetchAllRunHistories,
  waitForFinalHistory,
  recordHistory,
  waitForStart,
} from './support/histories.js';
import { HOUR_MS, joinTable, openTable, expireDeadline, sendWakeSignal } from './support/tables.js';
import { waitUntil } from './support/wait.js';

Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging: { filter: { core: 'ERROR' } } } });

const casino = useCasino();
const workflowBundle = { codePath: 'dist/workflow-bundle.js' };
const listSignals = (runs) =>
  runs.flatMap(({ events }) => events).filter((event) => event.workflowExecutionSignaledEventAttributes).length;

async function openTableWithWorkflow(game, rules, input?) {
  const room = await casino.createRoom({ [game.toLowerCase()]: rules });
  const seat = await openTable(casino, game, { room, ...input });
  const workflow = casino.temporal.workflow.getHandle(`${game.toLowerCase()}/${room}/${seat.id}`);
  await waitForStart(workflow);
  return { seat, workflow };
}

async function expectToReplay(path, { workflowId }) {
  for (const history of await fetchAllRunHistories(casino, workflowId)) {
    recordHistory(path, history);
    await Worker.runReplayHistory({ workflowBundle }, history);
  }
}

it('receives no signal during steady private play, and ends when the player leaves', async () => {
  const { seat, workflow } = await openTableWithWorkflow('Blackjack', {});
  for (let hand = 0; hand < 20; hand++) {
    await seat.bet();
    await seat.standUntilSettled();
  }
  await waitForTimer(workflow);
  expect(listSignals(await fetchAllRunHistories(casino, workflow.workflowId))).toBe(1);

  expect(await seat.leave()).toMatchObject({ isClosed: true, seats: [] });
  await waitForFinalHistory(workflow);
  await expectToReplay('table-private-sitting', workflow);
  expect(await casino.sql('SELECT FROM scheduled_tasks WHERE subject_id = $1', seat.id)).toEqual([]);
});

it("deals hold'em, times a turn out and frees sitting-out seats, by its timers alone", async () => {
  const rules = { dealWindowMs: 200, turnTimeoutMs: 200, sitOutLimitMs: 200 };
  const { seat, workflow } = await openTableWithWorkflow('Holdem', rules, { buyIn: 100 });
  const other = await joinTable(casino, seat, { buyIn: 100 });
  await other.waitForView(({ seats }) => seats.length === 1);
  expect(await seat.player.getWallet()).toEqual({ available: 999, reserved: 0 });
  await other.leave();
  await waitForFinalHistory(workflow);
  await expectToReplay('table-timed-out', workflow);
});

it('continues as new before its history grows, with a point standing', async () => {
  const { seat, workflow } = await openTableWithWorkflow('Craps', { privateRollTimeoutMs: HOUR_MS });
  const { play } = await seat.rollToAPoint();
  const { runId } = await workflow.describe();
  await waitUntil(async () => {
    await sendWakeSignal(casino, workflow.workflowId);
    return (await workflow.describe()).runId !== runId;
  });

  const first = await casino.temporal.workflow.getHandle(workflow.workflowId, runId).fetchHistory();
  expect(first.events.at(-1).workflowExecutionContinuedAsNewEventAttributes).toBeTruthy();
  expect((await expireDeadline(casino, seat)).play.rollCount).toBe(play.rollCount + 1);
  await seat.leave();
  await waitForFinalHistory(workflow);
  await expectToReplay('table-continued-as-new', workflow);
});

it('is started again when someone terminates it, and moves no chips meanwhile', async () => {
  const { seat, workflow } = await openTableWithWorkflow(
    'Blackjack',
    { bettingWindowMs: 1_000, turnTimeoutMs: 100 },
    { isPrivate: false },
  );
  await seat.bet();
  await workflow.terminate();
  const { myBets } = await seat.waitForView(({ round }) => round.status !== 'OPEN');
  expect(['WON', 'LOST', 'PUSHED']).toContain(myBets[0].status);
});

it('is listed as stuck with its cause, and can be retried', async () => {
  const { seat, workflow } = await openTableWithWorkflow('Blackjack', {});
  const { round } = await seat.dealUntil('STAND');
  const release = await casino.lockWallet(seat.player);
  await expireDeadline(casino, seat, { wait: false });
  await waitUntil(async () => (await workflow.describe()).raw.pendingActivities.find(({ lastFailure }) => lastFailure));
  await casino.sql(`UPDATE scheduled_tasks SET due_at = now() - interval '1 min' WHERE subject_id = $1`, seat.id);
  const stuck = JSON.parse((await casino.runCli(['rounds', 'list', '--stuck', '--json'])).stdout);
  await release();
  expect(stuck).toMatchObject([
    { id: round.id, workflowId: workflow.workflowId, cause: expect.stringContaining('tendTable') },
  ]);
  await seat.waitForView((view) => view.round.status === 'SETTLED');
  await waitForTimer(workflow);
  await expectToReplay('table-failing-step', workflow);

  const { runId } = await workflow.describe();
  expect((await casino.runCli(['rounds', 'retry', workflow.workflowId])).exitCode).toBe(0);
  expect((await workflow.describe()).runId).not.toBe(runId);
  const recent = JSON.parse((await casino.runCli(['rounds', 'list', '--json'])).stdout);
  expect(recent[0]).toMatchObject({ id: round.id, tableId: seat.id });
});

it('is listed and retried when it is stuck before its first round, too', async () => {
  const { seat, workflow } = await openTableWithWorkflow('Holdem', {}, { buyIn: 40 });
  await waitForTimer(workflow);
  const { runId } = await workflow.describe();
  const late = `due_at = now() - interval '1 min', last_signaled_at = now() + interval '1 hour'`;
  await casino.sql(`UPDATE scheduled_tasks SET ${late} WHERE subject_id = $1`, seat.id);
  expect((await casino.runCli(['rounds', 'list', '--stuck'])).stdout).toMatch(new RegExp(`TABLE +${seat.id} +holdem`));
  expect((await casino.runCli(['rounds', 'retry', seat.id])).exitCode).toBe(0);
  expect((await workflow.describe()).runId).not.toBe(runId);
});

it('resumes from the same cards and the same point after SIGKILL of worker and API', async () => {
  const hand = (await openTableWithWorkflow('Blackjack', {})).seat;
  const dice = (await openTableWithWorkflow('Craps', { privateRollTimeoutMs: HOUR_MS })).seat;
  await hand.dealUntil('STAND');
  await dice.rollToAPoint();
  const before = [await hand.refresh(), await dice.refresh()];

  await casino.worker.kill();
  await Promise.all([casino.restartApi(), casino.startWorker()]);

  expect(await hand.player.request('{ myTables { id game } }')).toEqual([{ id: hand.id, game: 'blackjack' }]);
  expect([await hand.refresh(), await dice.refresh()]).toEqual(before);
  expect((await hand.play('STAND')).play.hands[0].cards).toEqual(before[0].play.hands[0].cards);
  expect((await expireDeadline(casino, dice)).play.rolls.slice(0, -1)).toEqual(before[1].play.rolls);
});
