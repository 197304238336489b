import { beforeAll, expect, it } from '@jest/globals';
import { ScheduleNotFoundError } from '@temporalio/client';
import { runAudit } from '#operations/audit';
import { useCashier } from './support/cashier.js';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS } from './support/casino.js';
import { recordHistory } from './support/histories.js';
import { expectToVerify, HOUR_MS, joinTable, openTable, expireDeadline } from './support/tables.js';
import { respondWith } from '../bench/fakes/unbelievaboat.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const { casino, boat, customer } = useCashier({ CROUPIER_FREE_CHIPS: 'true', CROUPIER_RETENTION: 'true' });
const getSchedule = () => casino.temporal.schedule.getHandle(`retention/${casino.env.CROUPIER_TASK_QUEUE}`);
let room, slowRoom, ada, busy, bank, holdem, poker, old, secret, open, firstCursor, before, withdrawal;

const TIMES = {
  events: ['at'],
  idempotency_keys: ['at'],
  rounds: ['opened_at', 'ended_at'],
  bets: ['placed_at'],
  seeds: ['revealed_at'],
  seats: ['left_at'],
  game_tables: ['closed_at'],
  transfers: ['created_at'],
};

/** Goes round the triggers, as only a superuser can. */
const runWithoutTriggers = (statements) => casino.sql(`SET LOCAL session_replication_role = replica; ${statements}`);

function advanceDays(days) {
  const earlier = (column) => `${column} = ${column} - interval '${days} days'`;
  return runWithoutTriggers(
    Object.entries(TIMES)
      .map(([table, columns]) => `UPDATE ${table} SET ${columns.map(earlier)}`)
      .join(';'),
  );
}

const runPruning = () =>
  casino.temporal.workflow.execute('retention', {
    workflowId: `prune/${casino.env.CROUPIER_TASK_QUEUE}`,
    taskQueue: casino.env.CROUPIER_TASK_QUEUE,
  });

const getInvariantTotals = async () => ({
  wallets: await casino.sql('SELECT * FROM wallets ORDER BY player_id'),
  statistics: await casino.sql('SELECT * FROM player_statistics ORDER BY player_id, game'),
  accounts: (await runAudit(casino.database)).accounts,
});

const getLedger = async (player) =>
  (await player.request('{ ledger(first: 100) { items { number kind wallet { available } } } }')).items.toReversed();

const listAuditFaults = async () =>
  (await runAudit(casino.database)).findings.filter(({ faultCount }) => faultCount > 0);

async function playAtTables() {
  poker = await openTable(casino, 'VideoPoker', { room });
  await poker.bet({ stake: 5 });
  await poker.sendMove('drawVideoPoker', 'DrawVideoPokerInput', { hold: [] });
  await poker.player.rotate();

  holdem = await openTable(casino, 'Holdem', { room, buyIn: 50 });
  const seats = [holdem, await joinTable(casino, holdem, { buyIn: 50 })];
  await expireDeadline(casino, holdem);
  for (const seat of seats) await seat.leave();
}

async function playDrawnGames() {
  firstCursor = (await ada.request('{ me { cursor } }')).cursor;
  old = await ada.flip({ room, stake: 1, requestId: 'old' });
  await ada.waitForSettlement(await ada.spin({ room, stake: 1 }));
  await ada.roulette({ room: slowRoom, stake: 1 });
  await ada.cancel({ room: slowRoom });
  await ada.waitForSettlement(await ada.roulette({ room, stake: 1 }));
  await ada.rotate();
  secret = await ada.flip({ room, stake: 1, requestId: 'secret' });
  await waitUntil(async () => (await ada.getRouletteTable(room)).phase === 'IDLE');
}

beforeAll(async () => {
  room = await casino.createRoom({
    coin: {},
    slots: { pace: SHORT_WINDOWS },
    roulette: { pace: SHORT_WINDOWS },
    video_poker: {},
    holdem: { dealWindowMs: HOUR_MS, turnTimeoutMs: HOUR_MS },
  });
  slowRoom = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  [ada, busy, bank] = await Promise.all([casino.createGuest(), casino.createGuest(), customer()]);
  // Only the test that triggers it may prune through the schedule.
  await getSchedule().pause();

  await Promise.all([playAtTables(), playDrawnGames()]);
  await (
    await casino.createOperator()
  ).request(
    `mutation { adjustBalance(input: { player: "${busy.id}", chips: 5000, requestId: "a", reason: "a" }) { __typename } }`,
  );
  // More than one batch of rounds and of events.
  for (let wave = 0; wave < 22; wave++) await runConcurrently(50, () => busy.flip({ room, stake: 1 }));
  await busy.rotate();

  boat.next('PATCH', bank.discordId, respondWith(500));
  withdrawal = await bank.waitForTransfer(await bank.withdraw(30));
  await bank.flip({ room, stake: 1 });
  await bank.rotate();
  open = await (await casino.createGuest()).roulette({ room: slowRoom });
  before = await getInvariantTotals();
});

it('removes nothing newer than the retention period', async () => {
  await advanceDays(29);
  expect(await runPruning()).toEqual({ events: 0, seats: 0, rounds: 0, tables: 0, requests: 0 });
});

it('removes events and detail after 30 days, but not those of anything open', async () => {
  await advanceDays(2);
  const removed = await runPruning();
  expect(removed).toMatchObject({ seats: 2, requests: 0 });
  expect(removed.events).toBeGreaterThan(1_100);
  expect(await casino.sql("SELECT FROM rounds WHERE status = 'EMPTY'")).toEqual([]);
  expect(await casino.sql('SELECT FROM events WHERE stream = ANY($1)', [ada.id, busy.id, holdem.id])).toEqual([]);
  const kept = JSON.stringify(await casino.sql('SELECT payload FROM events'));
  for (const id of [open.round.id, withdrawal.id]) expect(kept).toContain(id);
  expectToVerify(await ada.getReceipt(old.id));

  const stale = await ada.subscribeToPlayerEvents(firstCursor);
  expect(await waitUntil(() => stale.errors[0])).toMatchObject({ code: 'CURSOR_INVALID' });
});

it('removes bets with their request ids and entries after 60, and changes no figure', async () => {
  await advanceDays(30);
  await getSchedule().trigger();
  const { action } = await waitUntil(async () => (await getSchedule().describe()).info.recentActions[0]);
  const run = casino.temporal.workflow.getHandle(action.workflow.workflowId);
  expect((await run.result()).rounds).toBeGreaterThan(1_100);
  recordHistory('retention-scheduled', await run.fetchHistory());

  expect(await getInvariantTotals()).toEqual(before);
  expect(await listAuditFaults()).toEqual([]);
  expect(await ada.bet(old.id)).toBeNull();
  expect(
    await casino.sql('SELECT request_id FROM idempotency_keys WHERE player_id = $1 AND request_id = $2', ada.id, 'old'),
  ).toEqual([]);
  expect(await casino.sql('SELECT FROM idempotency_keys WHERE player_id = $1', holdem.player.id)).toEqual([]);
  expect(await casino.sql('SELECT FROM dealt_seats')).toEqual([]);
  expect(await holdem.refresh()).toBeNull();

  const ledger = await getLedger(busy);
  expect(ledger.map(({ kind }) => kind)).toEqual(['GRANT', 'ADJUSTMENT', 'CARRIED_FORWARD']);
  expect(ledger.at(-1).wallet.available).toBe((await busy.getWallet()).available);
});

it('keeps open rounds, unrevealed receipts, pending transfers and the round that a table shows', async () => {
  const rounds = await casino.sql('SELECT id FROM rounds ORDER BY id');
  expect(rounds.map(({ id }) => id)).toEqual([open.round.id, secret.round.id, poker.view.round.id].sort());
  expect(await ada.flip({ room, stake: 1, requestId: 'secret' })).toMatchObject({ id: secret.id });
  expect(await poker.refresh()).toMatchObject({ round: { status: 'SETTLED' } });
  expect(await bank.read(withdrawal)).toMatchObject({ status: 'NEEDS_OPERATOR' });

  // The waiting transfer keeps its player's later events, whose bet has gone.
  const [{ first }] = await casino.sql('SELECT min(number) AS first FROM events WHERE stream = $1', bank.id);
  const subscription = await bank.subscribeToPlayerEvents(`${bank.id}.${first}`);
  expect(await waitUntil(() => subscription.errors[0])).toMatchObject({ code: 'CURSOR_INVALID' });
});

it("counts a receipt's days from the reveal of its seed", async () => {
  await ada.rotate();
  await runPruning();
  expectToVerify(await ada.getReceipt(secret.id));
  await advanceDays(61);
  expect(await runPruning()).toMatchObject({ rounds: 1 });
  expect(await ada.bet(secret.id)).toBeNull();
});

it.each([
  ['ledger_entries', 'available_delta', 'carried forward equals'],
  ['ledger_entries', 'available', 'follows from the one before'],
  ['ledger_entries', 'compacted_count', 'equals its ledger'],
  ['pruned_bets', 'returned', 'carried forward equals'],
  ['player_statistics', 'staked', 'Statistics equal'],
])('leaves books in which the audit notices a wrong %s.%s', async (table, column, claim) => {
  const rows = `player_id = '${busy.id}' ${table === 'ledger_entries' ? 'AND compacted_count IS NOT NULL' : ''}`;
  const add = (amount) => runWithoutTriggers(`UPDATE ${table} SET ${column} = ${column} + ${amount} WHERE ${rows}`);
  await add(1);
  const found = await listAuditFaults().finally(() => add(-1));
  expect(found.find((finding) => finding.claim.includes(claim))?.rows).toEqual([expect.stringContaining(busy.id)]);
});

it('lets nothing else delete from the ledger', async () => {
  await expect(casino.sql('DELETE FROM ledger_entries')).rejects.toThrow('append-only');
});

it('updates the schedule to match the settings, and removes it and prunes nothing once retention is off', async () => {
  expect((await getSchedule().describe()).spec.intervals).toMatchObject([{ every: 24 * HOUR_MS }]);
  await casino.worker.kill();
  await casino.startWorker({ CROUPIER_RETENTION_EVERY_HOURS: '6' });
  await waitUntil(async () => (await getSchedule().describe()).spec.intervals[0].every === 6 * HOUR_MS);
  expect((await getSchedule().describe()).state.paused).toBe(true);

  await casino.worker.kill();
  await casino.startWorker({ CROUPIER_RETENTION: '' });
  await expect(getSchedule().describe()).rejects.toThrow(ScheduleNotFoundError);
  expect(await runPruning()).toEqual({});
});
