import { describe, expect, it } from '@jest/globals';
import { Reconciler, TemporalConfig, WorkflowScheduler } from '#platform/scheduler';
import { verifyReceipt } from '#core/verifier';
import { findFreePort } from '#operations/local-servers';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from './support/casino.js';
import { waitForStart, getRoundWorkflow } from './support/histories.js';
import { startTcpProxy } from './support/proxy.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const casino = useCasino();
const PACE = { ...SHORT_WINDOWS, bettingWindowMs: 2_000 };

/** One spin and one roulette bet, each by its own player. */
async function placeSpinAndRouletteBet(pace = PACE, api = casino.api) {
  const room = await casino.createRoom({ slots: { pace }, roulette: { pace } });
  const players = await runConcurrently(2, () => casino.createGuest());
  const [spinner, punter] = players.map(({ token }) => casino.createClient(token, api));
  const bets = await Promise.all([spinner.spin({ room }), punter.roulette({ room })]);
  return ['slots', 'roulette'].map((game, n) => {
    expect(bets[n].status).toBe('OPEN');
    return { player: players[n], bet: bets[n], workflow: getRoundWorkflow(casino, game, room, bets[n]) };
  });
}

const readStoredRound = async ({ round }) =>
  (await casino.sql('SELECT status, outcome FROM rounds WHERE id = $1', round.id))[0];

async function expectSettledOnceBySeeds(plays) {
  for (const { player, bet } of plays) {
    const { returned, round } = await player.waitForSettlement(bet);
    expect(round.status).toBe('SETTLED');
    expect(await player.getWallet()).toEqual({ available: 990 + returned, reserved: 0 });
    await player.rotate();
    const { verdict, receipt } = verifyReceipt(await player.getReceipt(bet.id));
    expect([verdict, receipt.commitment]).toEqual(['VERIFIED', bet.round.commitment]);
  }
}

describe('after SIGKILL', () => {
  it('of the worker before the draw', async () => {
    const plays = await placeSpinAndRouletteBet({ ...PACE, bettingWindowMs: 4_000 });
    for (const { workflow } of plays) await waitUntil(async () => (await waitForStart(workflow)).historyLength >= 5);
    await casino.worker.kill();
    for (const { bet } of plays) expect(await readStoredRound(bet)).toEqual({ status: 'OPEN', outcome: null });
    await casino.startWorker();
    await expectSettledOnceBySeeds(plays);
  });

  it('of the worker between the draw and the settlement', async () => {
    const plays = await placeSpinAndRouletteBet();
    const releases = await Promise.all(plays.map(({ player }) => casino.lockWallet(player)));
    for (const { bet } of plays) await waitUntil(async () => (await readStoredRound(bet)).status === 'DRAWN');
    await casino.worker.kill();
    const drawn = await Promise.all(plays.map(({ bet }) => readStoredRound(bet)));
    await Promise.all(releases.map((release) => release()));

    const voiding = await casino.runCli(['rounds', 'void', plays[0].bet.round.id, '--reason', 'Dodging a loss']);
    expect(voiding).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('must be paid') });
    await casino.startWorker();
    await expectSettledOnceBySeeds(plays);
    for (const [n, { bet }] of plays.entries()) expect((await readStoredRound(bet)).outcome).toEqual(drawn[n].outcome);
  });

  it("of the API between the stake and the workflow's start", async () => {
    const proxy = await startTcpProxy(casino.env.TEMPORAL_ADDRESS);
    const api = await casino.startApi({ TEMPORAL_ADDRESS: proxy.address });
    proxy.swallow();
    const plays = await placeSpinAndRouletteBet(PACE, api);
    await api.kill();
    await proxy.close();

    for (const { workflow } of plays) await expect(workflow.describe()).rejects.toThrow(/not found/i);
    await expectSettledOnceBySeeds(plays);
  });
});

it('finishes rounds whose workflows were terminated', async () => {
  const plays = await placeSpinAndRouletteBet();
  for (const { workflow } of plays) {
    await waitForStart(workflow);
    await workflow.terminate();
  }
  await expectSettledOnceBySeeds(plays);
});

it('replaces a workflow that ignores signals', async () => {
  const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
  const player = await casino.createGuest();
  const bet = await player.spin({ room });
  const workflow = getRoundWorkflow(casino, 'slots', room, bet);
  await waitForStart(workflow);
  const { workflowId } = workflow;
  const options = { workflowId, taskQueue: 'nobody', workflowIdConflictPolicy: 'TERMINATE_EXISTING' };
  await casino.temporal.workflow.start('slotSpin', options);
  await casino.sql('UPDATE rounds SET closes_at = now() WHERE id = $1', bet.round.id);

  // Shortens each interval between signals.
  const hurry = `UPDATE scheduled_tasks SET due_at = now() - interval '3 s', last_signaled_at = NULL WHERE workflow_id = $1 RETURNING signal_count`;
  const counts = new Set();
  await waitUntil(async () => {
    const [duty] = await casino.sql(hurry, workflowId);
    if (duty) counts.add(duty.signal_count);
    return !duty;
  });
  expect(Math.max(...counts)).toBeGreaterThanOrEqual(5);
  await expectSettledOnceBySeeds([{ player, bet }]);
});

it('sends no signal to a workflow that is only waiting for a worker', async () => {
  await casino.worker.kill();
  const [queued, lost] = await placeSpinAndRouletteBet();
  const duties = [queued, lost].map(({ workflow }) => workflow.workflowId);
  await casino.sql(`UPDATE scheduled_tasks SET due_at = now() - interval '1 min' WHERE workflow_id = $1`, duties[1]);

  const workflows = new WorkflowScheduler(new TemporalConfig(casino.env));
  const reconciler = new Reconciler(casino.database, workflows);
  await waitUntil(async () => (await workflows.getBacklogSeconds()) >= 4);
  await casino.sql(`UPDATE scheduled_tasks SET due_at = now() - interval '3 s' WHERE workflow_id = $1`, duties[0]);
  reconciler.start();
  await reconciler.onModuleDestroy();
  await workflows.onModuleDestroy();
  const nudged = await casino.sql(
    'SELECT workflow_id FROM scheduled_tasks WHERE signal_count > 0 AND workflow_id = ANY($1)',
    duties,
  );
  expect(nudged).toEqual([{ workflow_id: duties[1] }]);

  await casino.startWorker();
  await expectSettledOnceBySeeds([queued, lost]);
});

it('pays once when two workers run the same activities at the same time', async () => {
  const plays = await placeSpinAndRouletteBet();
  const [first, second] = [casino.worker, await casino.startWorker()];
  const room = await casino.createRoom({ slots: { pace: PACE } });
  const player = await casino.createGuest();
  const bet = await player.spin({ room });
  const input = { id: bet.round.id, dueAt: Date.parse(bet.round.closesAt) };
  const options = { taskQueue: casino.env.CROUPIER_TASK_QUEUE, args: [input] };
  await runConcurrently(10, (n) =>
    casino.temporal.workflow.execute('slotSpin', { ...options, workflowId: `copy-${n}-${input.id}` }),
  );

  await expectSettledOnceBySeeds([...plays, { player, bet }]);
  await second.stop();
  casino.worker = first;
});

it('returns BUSY to a new paced round while Temporal is unreachable, and accepts other bets', async () => {
  const room = await casino.createRoom({
    coin: {},
    slots: { pace: PACE },
    roulette: { pace: { ...PACE, bettingWindowMs: 60_000 } },
  });
  const player = await casino.createGuest();
  await player.roulette({ room });
  const api = await casino.startApi({ TEMPORAL_ADDRESS: `127.0.0.1:${await findFreePort()}` });
  const cutOff = casino.createClient(player.token, api);

  expect(await cutOff.spin({ room })).toMatchObject({ code: 'BUSY', retryAt: expect.any(String) });
  expect(await cutOff.roulette({ room: 'main' })).toMatchObject({ code: 'BUSY' });
  expect(await player.getWallet()).toEqual({ available: 990, reserved: 10 });
  expect(await cutOff.roulette({ room })).toMatchObject({ status: 'OPEN' });
  expect((await cutOff.flip({ room })).round.status).toBe('SETTLED');
  await api.stop();
});

it('returns BUSY while many rounds are running late, until a worker catches up', async () => {
  await casino.worker.stop();
  const room = await casino.createRoom({ slots: { pace: { ...SHORT_WINDOWS, maxPlayers: 1_000 } } });
  await runConcurrently(20, async () => (await casino.createGuest()).spin({ room }));
  await casino.sql(`UPDATE scheduled_tasks SET due_at = due_at - interval '1 min' WHERE room_id = $1`, room);
  const spinAfresh = async () => (await casino.createGuest()).spin({ room });

  await waitUntil(async () => (await spinAfresh()).code === 'BUSY');
  await casino.startWorker();
  expect(await waitUntil(async () => (await spinAfresh()).status)).toBe('OPEN');
});
