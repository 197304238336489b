import { beforeAll, describe, expect, it } from '@jest/globals';
import { respondNormally } from '../bench/fakes/unbelievaboat.js';
import { HOLDINGS_AFTER, useCashier } from './support/cashier.js';
import {
  waitForTimer,
  waitForFinalHistory,
  resetWorkflow,
  waitForStart,
  listTimers,
  getRoundWorkflow,
} from './support/histories.js';
import { expectToVerify, HOUR_MS, joinTable, openTable, expireDeadline } from './support/tables.js';
import { waitUntil } from './support/wait.js';

// Every window lasts an hour, so a workflow stays in its phase until a test moves the stored deadline. Nothing
// here signals or starts a workflow after a UI action: the reconciler must do that.

const cashier = useCashier({ CROUPIER_UNBELIEVABOAT_TIMEOUT_MS: '60000' });
const { casino, boat } = cashier;
const PACE = { bettingWindowMs: HOUR_MS, resultWindowMs: HOUR_MS, renewalWindowMs: HOUR_MS };
const OVERDUE = `now() - interval '2 s'`;

const hasEvent = async (workflow, attributes) =>
  (await workflow.fetchHistory()).events.some((event) => event[attributes]);

async function resetAndRun(workflow, eventIndex) {
  const before = await workflow.describe();
  await resetWorkflow(casino, workflow, eventIndex);
  expect((await workflow.describe()).runId).not.toBe(before.runId);
  await waitUntil(async () => !(await workflow.describe()).raw.pendingWorkflowTask);
}

const RESET_ACTIONS = {
  'Reset to the first task': (workflow) => resetAndRun(workflow, 0),
  'Reset to the last task': (workflow) => resetAndRun(workflow, -1),
};
const UI_ACTIONS = {
  ...RESET_ACTIONS,
  Terminate: (workflow) => workflow.terminate(),
  async Cancel(workflow) {
    const { runId } = await workflow.describe();
    const run = casino.temporal.workflow.getHandle(workflow.workflowId, runId);
    await run.cancel();
    await waitUntil(
      async () => (await run.describe()).closeTime || hasEvent(run, 'activityTaskCancelRequestedEventAttributes'),
    );
  },
};

/** Runs `scenario` once for each UI action, which it applies on reaching the phase. An ended run can only be reset. */
function testEachPhase(phases, scenario) {
  it.concurrent.each(phases)('%s', async (phase) => {
    const plays = Object.entries(phase === 'ended' ? RESET_ACTIONS : UI_ACTIONS).map(async ([name, press]) => {
      let presses = 0;
      const reachPhase = async (now, workflow) => now === phase && (await press(workflow), presses++);
      await scenario(reachPhase, phase).catch((cause) => Promise.reject(new Error(`${name}: ${cause.stack}`)));
      expect(presses).toBe(1);
    });
    await Promise.all(plays);
  });
}

beforeAll(() =>
  casino.sql(`
    CREATE TABLE broken (player_id uuid PRIMARY KEY);
    CREATE FUNCTION fail_if_broken() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF EXISTS (SELECT FROM broken WHERE player_id = NEW.player_id) THEN RAISE 'the disk is full'; END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER fail_if_broken BEFORE INSERT ON ledger_entries FOR EACH ROW EXECUTE FUNCTION fail_if_broken()`),
);

/** Fails the activity that `begin` makes due, until the function that this returns is called. */
async function failActivity(workflow, player, begin, step) {
  await casino.sql('INSERT INTO broken VALUES ($1)', player.id);
  await begin();
  const pending = await waitUntil(async () =>
    (await workflow.describe()).raw.pendingActivities.find((a) => a.lastFailure),
  );
  expect([pending.activityType.name, pending.lastFailure.message]).toEqual([step, 'the disk is full']);
  return () => casino.sql('DELETE FROM broken WHERE player_id = $1', player.id);
}

/** Expires a stored deadline. The replica role disables the trigger that guards an ended round. */
const pass = (table, column, id) =>
  casino.sql(`
    SET LOCAL session_replication_role = replica;
    UPDATE ${table} SET ${column} = ${OVERDUE} WHERE id = '${id}';
    UPDATE scheduled_tasks SET due_at = ${OVERDUE}, last_signaled_at = NULL WHERE subject_id = '${id}'`);

const waitForWindow = (workflow, window) =>
  waitUntil(
    async () => (await waitForStart(workflow)) && listTimers(await workflow.fetchHistory()).at(-1)?.name === window,
  );

const waitForTaskDeletion = (id) =>
  waitUntil(async () => (await casino.sql('SELECT FROM scheduled_tasks WHERE subject_id = $1', id)).length === 0);

/** Takes a bet through its betting window and its payment. */
async function playDraw(game, reachPhase, phase, pace = PACE) {
  const room = await casino.createRoom({ [game]: { pace } });
  const player = await casino.createGuest();
  const bet = await (game === 'slots' ? player.spin({ room }) : player.roulette({ room }));
  const workflow = getRoundWorkflow(casino, game, room, bet);
  await waitForWindow(workflow, 'Betting window');
  await reachPhase('betting', workflow);

  const closeBetting = () => pass('rounds', 'closes_at', bet.round.id);
  if (phase === 'failing to pay') {
    const mend = await failActivity(workflow, player, closeBetting, 'settle');
    await reachPhase(phase, workflow);
    await mend();
  } else await closeBetting();
  const { returned } = await player.waitForSettlement(bet);

  async function expectPaidOnce() {
    expect(await player.getWallet()).toEqual({ available: 990 + returned, reserved: 0 });
    await player.rotate();
    expectToVerify(await player.getReceipt(bet.id));
  }
  return { room, id: bet.round.id, workflow, expectPaidOnce };
}

describe('Cancel, Terminate and Reset', () => {
  describe('at a slot spin', () => {
    testEachPhase(['betting', 'failing to pay', 'result', 'ended'], async (reachPhase, phase) => {
      const pace = phase === 'ended' ? { ...PACE, resultWindowMs: 100, renewalWindowMs: 100 } : PACE;
      const { id, workflow, expectPaidOnce } = await playDraw('slots', reachPhase, phase, pace);
      if (phase === 'result') await waitForWindow(workflow, 'Result and renewal windows');
      if (phase === 'ended') await waitForFinalHistory(workflow);
      await reachPhase('result', workflow);
      await reachPhase('ended', workflow);
      await waitForTaskDeletion(id);
      await expectPaidOnce();
    });
  });

  describe('at a roulette round', () => {
    testEachPhase(['betting', 'failing to pay', 'result', 'renewal', 'ended'], async (reachPhase, phase) => {
      const { room, id, workflow, expectPaidOnce } = await playDraw('roulette', reachPhase, phase);
      const tableIs = (wanted) => waitUntil(async () => (await casino.visitor.getRouletteTable(room)).phase === wanted);
      if (phase === 'result') await waitForWindow(workflow, 'Result window');
      await reachPhase('result', workflow);
      await pass('rounds', 'result_ends_at', id);
      await tableIs('RENEWAL');
      if (phase === 'renewal') await waitForWindow(workflow, 'Renewal window');
      await reachPhase('renewal', workflow);
      await pass('rounds', 'renews_at', id);
      await tableIs('BETTING');
      if (phase === 'ended') await waitForFinalHistory(workflow);
      await reachPhase('ended', workflow);
      await waitForFinalHistory(workflow);

      const rounds = await casino.sql('SELECT status FROM rounds WHERE room_id = $1 ORDER BY id', room);
      expect(rounds).toEqual([{ status: 'SETTLED' }, { status: 'OPEN' }]);
      await expectPaidOnce();
    });
  });

  describe('at a table', () => {
    testEachPhase(
      ['before the deal', 'in mid-hand', 'failing to pay', 'after the hand', 'ended'],
      async (reachPhase, phase) => {
        const room = await casino.createRoom({ holdem: { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS } });
        const ada = await openTable(casino, 'Holdem', { room, buyIn: 100 });
        const ben = await joinTable(casino, ada, { buyIn: 100 });
        const workflow = casino.temporal.workflow.getHandle(`holdem/${room}/${ada.id}`);
        await waitForWindow(workflow, 'Until the next deadline');
        await reachPhase('before the deal', workflow);

        const passDeadline = () => pass('game_tables', 'deadline', ada.id);
        await (phase === 'before the deal' ? passDeadline() : expireDeadline(casino, ada));
        const { round } = await ada.waitForView((view) => view.round);
        // The run may continue as new, and a UI action needs a stable run.
        if (phase === 'in mid-hand') await waitForTimer(workflow);
        await reachPhase('in mid-hand', workflow);
        if (phase === 'failing to pay') {
          const mend = await failActivity(workflow, ada.player, passDeadline, 'tendTable');
          await reachPhase(phase, workflow);
          await mend();
        } else await passDeadline();
        await ada.waitForView((view) => view.round.status === 'SETTLED');
        if (phase === 'after the hand') await waitForTimer(workflow);
        await reachPhase('after the hand', workflow);

        for (const seat of [ada, ben]) await seat.leave();
        await waitForTaskDeletion(ada.id);
        if (phase === 'ended') await waitForFinalHistory(workflow);
        await reachPhase('ended', workflow);
        // The small blind has timed out, once.
        expect([await ada.player.getWallet(), await ben.player.getWallet()]).toEqual([
          { available: 999, reserved: 0 },
          { available: 1_001, reserved: 0 },
        ]);
        expect((await ada.refresh()).round.id).toBe(round.id);
        const { items } = await ada.player.request('{ holdemHands { items { receipt } } }');
        expectToVerify(items[0].receipt);
      },
    );
  });

  describe.each(['deposit', 'withdraw'])('at a transfer: %s', (direction) => {
    const phases = ['reading the balance', 'waiting out an outage', 'in mid-call', 'waiting for an operator', 'ended'];
    testEachPhase(phases, async (reachPhase, phase) => {
      const player = await cashier.customer();
      const arrival = (method) => new Promise((arrive) => boat.next(method, player.discordId, arrive));
      let isDown = phase === 'waiting out an outage';
      const outage = (exchange) =>
        isDown ? (boat.next('GET', player.discordId, outage), exchange.send(503, {})) : respondNormally(exchange);
      const [reading, changing] = [arrival('GET'), arrival('PATCH')];
      const transfer = await player[direction](30);
      const workflow = cashier.workflowOf(transfer);

      const read = await reading;
      await reachPhase('reading the balance', workflow);
      outage(read);
      if (isDown) await waitForWindow(workflow, 'Waiting for UnbelievaBoat');
      await reachPhase('waiting out an outage', workflow);
      isDown = false;

      const call = await changing;
      await reachPhase('in mid-call', workflow);
      if (phase === 'waiting for an operator') {
        call.apply();
        call.response.destroy();
        await waitForWindow(workflow, 'Waiting for an operator');
        await reachPhase(phase, workflow);
        expect(await player.read(transfer)).toMatchObject({ status: 'NEEDS_OPERATOR' });
        await cashier.resolve(transfer, true);
      } else respondNormally(call);

      expect(await player.waitForTransfer(transfer)).toMatchObject({ status: 'COMPLETED' });
      await waitForTaskDeletion(transfer.id);
      if (phase === 'ended') await waitForFinalHistory(workflow);
      await reachPhase('ended', workflow);
      if (phase === 'ended') await waitForFinalHistory(workflow);
      expect(await player.holdings()).toEqual(HOLDINGS_AFTER[direction]);
      expect(cashier.listPatches(transfer)).toHaveLength(1);
    });
  });
});
