import { expect, it } from '@jest/globals';
import { defaultPayloadConverter } from '@temporalio/common';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from './support/casino.js';
import { waitForFinalHistory, recordHistory, waitForStart, listTimers, getRoundWorkflow } from './support/histories.js';
import { waitUntil } from './support/wait.js';

const casino = useCasino();
const SHORT_PACE = { ...SHORT_WINDOWS, bettingWindowMs: 1_500 };

async function startRound(game, pace) {
  const room = pace ? await casino.createRoom({ [game]: { pace } }) : 'main';
  const player = await casino.createGuest();
  const bet = await (game === 'slots' ? player.spin({ room }) : player.roulette({ room }));
  return { room, player, bet, workflow: getRoundWorkflow(casino, game, room, bet) };
}

const waitForFirstTimer = (workflow) => waitUntil(async () => (await waitForStart(workflow)).historyLength >= 5);
const count = (history, attributes) => history.events.filter((event) => event[attributes]).length;

it.concurrent.each([
  ['slots', { 'Betting window': 10, 'Result and renewal windows': 10 }],
  ['roulette', { 'Betting window': 45, 'Result window': 10, 'Renewal window': 5 }],
])('shows the default windows of %s as named timers', async (game, windows) => {
  const { workflow } = await startRound(game, null);
  const history = await waitForFinalHistory(workflow, 90_000);
  recordHistory(`${game}-default-windows`, history);

  const timers = listTimers(history);
  expect([...new Set(timers.map(({ name }) => name))]).toEqual(Object.keys(windows));
  for (const [name, seconds] of Object.entries(windows)) {
    // A timer covers what is left of its window when the workflow gets to it.
    const timer = timers.find((found) => found.name === name);
    expect(timer.seconds).toBeLessThanOrEqual(seconds + 0.01);
    expect(timer.seconds).toBeGreaterThan(seconds / 2);
  }
});

it.concurrent('can be found by room and game, under a summary', async () => {
  const { room, workflow } = await startRound('slots', LONG_BETTING_WINDOW);
  const query = `CroupierRoom = '${room}' AND CroupierGame = 'slots'`;
  const found = await waitUntil(
    async () => (await casino.temporal.workflow.list({ query })[Symbol.asyncIterator]().next()).value,
  );
  expect(found.workflowId).toBe(workflow.workflowId);
  const [first] = (await workflow.fetchHistory()).events;
  expect(defaultPayloadConverter.fromPayload(first.userMetadata.summary)).toBe(`\`slots\` in room \`${room}\``);
});

for (const game of ['slots', 'roulette']) {
  it.concurrent(`${game}: a wake signal before the deadline draws nothing`, async () => {
    const { player, bet, workflow } = await startRound(game, { ...SHORT_WINDOWS, bettingWindowMs: 6_000 });
    await waitForFirstTimer(workflow);
    await workflow.signal('wake');
    recordHistory(`${game}-woken-early`, await waitForFinalHistory(workflow));
    const { round } = await player.bet(bet.id);
    expect(round.status).toBe('SETTLED');
    expect(round.endedAt >= round.closesAt).toBe(true);
  });

  it.concurrent(`${game}: a failing local activity becomes an ordinary activity that shows its cause`, async () => {
    const { player, bet, workflow } = await startRound(game, SHORT_PACE);
    const release = await casino.lockWallet(player);
    const failing = await waitUntil(async () =>
      (await waitForStart(workflow)).raw.pendingActivities.find((a) => a.lastFailure),
    );
    const shown = await casino.runCli(['rounds', 'show', workflow.workflowId]);
    await release();

    expect(failing.activityType.name).toBe('settle');
    expect(failing.lastFailure.message).toContain('lock timeout');
    expect(shown.stdout).toMatch(/settle: .*lock timeout/);
    const history = await waitForFinalHistory(workflow);
    recordHistory(`${game}-step-retried`, history);
    expect(count(history, 'activityTaskCompletedEventAttributes')).toBe(1);
    expect((await player.bet(bet.id)).round.status).toBe('SETTLED');
  });

  it.concurrent(`${game}: the workflow of a voided round ends without a draw`, async () => {
    const { player, bet, workflow } = await startRound(game, LONG_BETTING_WINDOW);
    await waitForFirstTimer(workflow);
    await casino.runCli(['rounds', 'void', bet.round.id, '--reason', 'Testing']);
    await waitUntil(async () => (await player.bet(bet.id)).status === 'REFUNDED');
    await workflow.signal('wake').catch(() => undefined);
    recordHistory(`${game}-voided`, await waitForFinalHistory(workflow));
    expect((await player.bet(bet.id)).round).toMatchObject({ status: 'VOIDED', outcome: null });
  });

  it.concurrent(`${game}: a cancelled workflow is started again, and moves no chips itself`, async () => {
    const { player, bet, workflow } = await startRound(game, { ...SHORT_WINDOWS, bettingWindowMs: 6_000 });
    await waitForFirstTimer(workflow);
    await workflow.cancel();
    recordHistory(`${game}-cancelled`, await waitForFinalHistory(workflow));

    expect((await player.waitForSettlement(bet)).round.status).toBe('SETTLED');
    const history = await waitForFinalHistory(workflow);
    recordHistory(`${game}-restarted`, history);
    expect(count(history, 'workflowExecutionSignaledEventAttributes')).toBeGreaterThan(0);
  });
}

it.concurrent('roulette: a round whose bets were all cancelled ends at its deadline', async () => {
  const { room, player, workflow } = await startRound('roulette', { ...SHORT_WINDOWS, bettingWindowMs: 5_000 });
  await player.cancel({ room });
  const history = await waitForFinalHistory(workflow);
  recordHistory('roulette-empty', history);
  expect(listTimers(history).map(({ name }) => name)).not.toContain('Result window');
  expect(await player.getRouletteTable(room)).toMatchObject({ phase: 'IDLE' });
});
