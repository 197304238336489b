import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { HOLDINGS_AFTER, TRANSFER_FIELDS, INITIAL_HOLDINGS, useCashier } from './support/cashier.js';
import { enterRoom, setLossLimit, takeBreak } from './support/community.js';
import { waitForFinalHistory, recordHistory, listTimers } from './support/histories.js';
import { respondWith, respondNormally } from '../bench/fakes/unbelievaboat.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const { casino, boat, customer, resolve, listPatches, workflowOf } = useCashier({
  CROUPIER_MIN_TRANSFER: '2',
  CROUPIER_MAX_DEPOSIT: '500',
  CROUPIER_MAX_WITHDRAWAL: '200',
});

const applyThenFail = (fault) => (exchange) => {
  exchange.apply();
  return fault(exchange);
};
const closeConnection = ({ response }) => response.destroy();
const sendNoResponse = () => undefined;

describe.each(['deposit', 'withdraw'])('%s', (direction) => {
  test('moves cash and chips once, for repeated requests, and notifies the player', async () => {
    const player = await customer();
    const { cursor } = await player.request('{ me { cursor } }');
    const subscription = player.listen(
      'subscription ($after: String) { playerEvents(after: $after) { cursor kind wallet { available } transfer { status } } }',
      { after: cursor },
    );

    const [first, ...repeats] = await runConcurrently(4, () => player[direction](30, { requestId: 'once' }));
    expect(repeats.map(({ id }) => id)).toEqual(Array(3).fill(first.id));
    expect(await player.waitForTransfer(first)).toMatchObject({ status: 'COMPLETED', chips: 30, cash: 300 });
    expect(await player[direction](30, { requestId: 'once' })).toMatchObject({ id: first.id, status: 'COMPLETED' });
    expect(await player[direction](31, { requestId: 'once' })).toMatchObject({ code: 'REQUEST_ID_REUSED' });
    expect(await player.request('{ transferByRequest(requestId: "once") { id } }')).toEqual({ id: first.id });

    expect(await player.holdings()).toEqual(HOLDINGS_AFTER[direction]);
    expect(listPatches(first)).toHaveLength(1);
    const last = await subscription.first(({ transfer }) => transfer.status === 'COMPLETED');
    expect(last).toMatchObject({
      kind: 'TRANSFER_CHANGED',
      wallet: { available: HOLDINGS_AFTER[direction].available },
    });
    expect(subscription.events.map(({ transfer }) => transfer.status)).toEqual(['PENDING', 'COMPLETED']);
    recordHistory('transfer-completed', await waitForFinalHistory(workflowOf(first)));
  });

  test.concurrent.each([
    ['GET', 404],
    ['PATCH', 400],
    ['PATCH', 401],
    ['PATCH', 403],
    ['PATCH', 404],
  ])('is undone when %s is answered with %i', async (method, status) => {
    const player = await customer();
    boat.next(method, player.discordId, respondWith(status));
    const ended = await player.waitForTransfer(await player[direction](30));
    expect(ended).toMatchObject({ status: 'FAILED', note: expect.stringContaining(String(status)) });
    expect(await player.holdings()).toEqual(INITIAL_HOLDINGS);
  });

  test.concurrent.each([Infinity, -Infinity])('fails on a balance of %d', async (cash) => {
    const player = await customer();
    boat.cash.set(player.discordId, cash);
    expect(await player.waitForTransfer(await player[direction](30))).toMatchObject({
      status: 'FAILED',
      note: expect.stringContaining('infinite'),
    });
    expect(await player.holdings()).toEqual({ ...INITIAL_HOLDINGS, cash });
  });

  test.concurrent('outlasts an outage that comes before anything is sent', async () => {
    const player = await customer();
    boat.next('GET', player.discordId, respondWith(503), closeConnection, respondWith(429, { retry_after: 10 }));
    expect(await player.waitForTransfer(await player[direction](30))).toMatchObject({
      status: 'COMPLETED',
      note: null,
    });
    expect(await player.holdings()).toEqual(HOLDINGS_AFTER[direction]);
  });

  test.concurrent.each([
    ['retry_after', () => respondWith(429, { retry_after: 1_500 })],
    ['a Retry-After header', () => respondWith(429, { retry_after: 1 }, { 'retry-after': '1500' })],
    ['a global limit', () => respondWith(429, { global: true }, { 'x-ratelimit-reset': Date.now() + 1_600 })],
  ])('waits out %s', async (_form, limit) => {
    const player = await customer();
    boat.next('PATCH', player.discordId, (exchange) => limit()(exchange));
    const transfer = await player.waitForTransfer(await player[direction](30));
    const [limited, accepted] = listPatches(transfer);
    expect(accepted.at - limited.at).toBeGreaterThanOrEqual(1_500);
    expect(await player.holdings()).toEqual(HOLDINGS_AFTER[direction]);
    recordHistory('transfer-rate-limited', await waitForFinalHistory(workflowOf(transfer)));
  });

  test.concurrent.each([
    ['a 500', false, respondWith(500)],
    ['a 502', true, respondWith(502)],
    ['a time-out', false, sendNoResponse],
    ['a time-out', true, sendNoResponse],
    ['a dropped connection', true, closeConnection],
    ['a 200 with no balance', true, respondWith(200, 'OK')],
    ['a redirect', false, respondWith(307, {}, { location: '/api/v1/moved' })],
  ])('waits for an operator after %s (applied: %s)', async (_fault, applied, fault) => {
    const player = await customer();
    boat.next('PATCH', player.discordId, applied ? applyThenFail(fault) : fault);
    const transfer = await player.waitForTransfer(await player[direction](30));
    expect(transfer.status).toBe('NEEDS_OPERATOR');
    expect(await player.getWallet()).toEqual(
      direction === 'deposit' ? { available: 100, reserved: 0 } : { available: 70, reserved: 30 },
    );

    const { items } = await (
      await casino.createOperator()
    ).request('{ transferReports { items { id attempt discordId cashChange auditReason cashBefore } } }');
    const report = items.find(({ id }) => id === transfer.id);
    expect(report.cashBefore).toBe(INITIAL_HOLDINGS.cash);
    const logged = { userId: report.discordId, cash: report.cashChange, reason: report.auditReason };
    expect(boat.auditLog.filter(({ reason }) => reason.includes(transfer.id))).toEqual(applied ? [logged] : []);
    await waitUntil(async () =>
      listTimers(await workflowOf(transfer).fetchHistory()).some(({ name }) => name === 'Waiting for an operator'),
    );

    const verdicts = await runConcurrently(2, () => resolve(transfer, applied, report.attempt));
    expect(verdicts.map(({ status, code }) => status ?? code).sort()).toEqual([
      applied ? 'COMPLETED' : 'FAILED',
      'TRANSFER_NOT_WAITING',
    ]);
    recordHistory('transfer-resolved', await waitForFinalHistory(workflowOf(transfer)));
    expect(await player.holdings()).toEqual(applied ? HOLDINGS_AFTER[direction] : INITIAL_HOLDINGS);
    expect(listPatches(transfer)).toHaveLength(1);
    expect(await casino.sql('SELECT FROM operator_actions WHERE subject = $1', transfer.id)).toHaveLength(1);
  });
});

describe('a deposit', () => {
  const spendingFirst = (player) => (exchange) => {
    boat.cash.set(player.discordId, 100);
    respondNormally(exchange);
  };

  test('of more than the player has sends nothing', async () => {
    const player = await customer();
    const transfer = await player.waitForTransfer(await player.deposit(101));
    expect(transfer).toMatchObject({ status: 'FAILED', note: 'This needs 1010 cash, and you have 1000.' });
    expect(listPatches(transfer)).toEqual([]);
  });

  test.each([
    ['at once', respondNormally, undefined],
    ['after a rate limit', respondWith(429, { retry_after: 10 }), undefined],
    ['on the word of an operator, if that is refused', respondWith(403), false],
    ['only once, if the answer is lost', applyThenFail(closeConnection), true],
  ])('that overdraws cash spent meanwhile is put back %s', async (_when, putBack, verdict) => {
    const player = await customer();
    boat.next('PATCH', player.discordId, spendingFirst(player), putBack);
    const transfer = await player.waitForTransfer(await player.deposit(30));
    expect(transfer.status).toBe(verdict === undefined ? 'FAILED' : 'NEEDS_OPERATOR');
    if (verdict !== undefined) await resolve(transfer, verdict);

    expect(await player.waitForTransfer(transfer)).toMatchObject({
      status: 'FAILED',
      note: expect.stringContaining('put back'),
    });
    expect(await player.holdings()).toEqual({ ...INITIAL_HOLDINGS, cash: 100 });
  });

  test('is not refunded twice by a repeated resolution', async () => {
    const player = await customer();
    boat.next('PATCH', player.discordId, spendingFirst(player), respondWith(500), applyThenFail(closeConnection));
    const transfer = await player.waitForTransfer(await player.deposit(30));
    await resolve(transfer, false, 2);
    await player.waitForTransfer(transfer);
    expect(await resolve(transfer, false, 2)).toMatchObject({ code: 'TRANSFER_NOT_WAITING' });
    expect(await resolve(transfer, true, 3)).toMatchObject({ status: 'FAILED' });
    expect(await player.holdings()).toEqual({ ...INITIAL_HOLDINGS, cash: 100 });
  });

  test('cannot spend the same cash twice by racing another', async () => {
    const player = await customer();
    const ended = await runConcurrently(4, async () => player.waitForTransfer(await player.deposit(100)));
    expect(ended.map(({ status }) => status).sort()).toEqual(['COMPLETED', 'FAILED', 'FAILED', 'FAILED']);
    expect(await player.holdings()).toEqual({ cash: 0, available: 200, reserved: 0 });
  });
});

test('holds a withdrawal whose cash rose by too little, and shows the cash before and now', async () => {
  const player = await customer();
  boat.next('PATCH', player.discordId, ({ apply, send }) => {
    const balance = { ...apply(), cash: 1_100 };
    boat.cash.set(player.discordId, balance.cash);
    send(200, balance);
  });
  const transfer = await player.waitForTransfer(await player.withdraw(30));
  expect(transfer).toMatchObject({ status: 'NEEDS_OPERATOR', note: expect.stringContaining('from 1000 to 1100') });
  expect(await player.getWallet()).toEqual({ available: 70, reserved: 30 });

  const operator = await casino.createOperator();
  const waitForCash = (cash) =>
    waitUntil(async () => {
      const { items } = await operator.request('{ transferReports { items { id cashNow } } }');
      return items.find(({ id }) => id === transfer.id).cashNow === cash;
    });
  await waitForCash(1_100);
  boat.cash.set(player.discordId, 1_234);
  await waitForCash(1_234);
  expect((await casino.runCli(['transfers'])).stdout).toMatch(new RegExp(`${transfer.id} .* 300 +1000 +1234 `));
  expect(await resolve(transfer, true)).toMatchObject({ status: 'COMPLETED' });
  expect(listPatches(transfer)).toHaveLength(1);
});

test('sends a PATCH again if it never connected, and needs no operator', async () => {
  const player = await customer();
  const { port } = boat.server.address();
  boat.next('GET', player.discordId, (exchange) => {
    boat.server.close();
    respondNormally(exchange);
  });
  const transfer = await player.withdraw(30);
  await waitUntil(async () => (await player.read(transfer)).note?.includes('could not be reached'));
  boat.server.listen(port, '127.0.0.1');
  expect(await player.waitForTransfer(transfer)).toMatchObject({ status: 'COMPLETED' });
  expect(await casino.sql('SELECT attempt FROM transfers WHERE id = $1', transfer.id)).toEqual([{ attempt: 2 }]);
  expect(listPatches(transfer)).toHaveLength(1);
  expect(await player.holdings()).toEqual(HOLDINGS_AFTER.withdraw);
});

describe('the cashier', () => {
  test('publishes and enforces its terms', async () => {
    const terms = await casino.visitor.request(
      '{ cashier { rateCash rateChips minTransfer maxDeposit maxWithdrawal } }',
    );
    expect(terms).toEqual({ rateCash: 10, rateChips: 1, minTransfer: 2, maxDeposit: 500, maxWithdrawal: 200 });
    const player = await customer();
    for (const refused of [player.deposit(0), player.deposit(1), player.deposit(501), player.withdraw(201)]) {
      expect(await refused).toMatchObject({ code: 'TRANSFER_OUT_OF_RANGE' });
    }
    expect(await player.withdraw(101)).toMatchObject({ code: 'INSUFFICIENT_CHIPS' });
  });

  test('serves neither guests nor the players of an integration', async () => {
    for (const player of [await casino.createGuest(), await casino.createMember()]) {
      for (const name of ['deposit', 'withdraw']) {
        expect(await player.mutate(name, 'TransferInput', { chips: 10 }, '')).toMatchObject({
          code: 'CASHIER_UNAVAILABLE',
        });
      }
    }
  });

  test('shows a history to its owner alone', async () => {
    const [player, other] = await runConcurrently(2, customer);
    const latest = await player.waitForTransfer(await player.withdraw(5));
    const page = await player.request(`{ transfers(first: 1) { items { ${TRANSFER_FIELDS} } next } }`);
    expect(page.items).toEqual([latest]);
    expect(await player.request(`{ transfers(after: "${page.next}") { items { chips } next } }`)).toEqual({
      items: [{ chips: 100 }],
      next: null,
    });
    expect(await other.read(latest)).toBeNull();
    expect(await resolve({ id: 'nothing' }, true)).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('turns entry grants and Mister Green off, until an operator turns them on', async () => {
    const generous = await casino.startApi({ CROUPIER_FREE_CHIPS: 'true' });
    const player = await customer();
    expect(await enterRoom(player)).toMatchObject({ granted: 0 });
    const room = await casino.createRoom({ coin: { maxStake: 1e9 } });
    for (let stake = 100; stake > 0;) {
      const { returned } = await player.flip({ room, stake });
      expect(returned).toEqual(expect.any(Number));
      stake = returned;
    }
    expect(
      await casino.sql("SELECT FROM ledger_entries WHERE player_id = $1 AND counterparty = 'grants'", player.id),
    ).toEqual([]);
    expect(await enterRoom(casino.createClient(player.token, generous))).toMatchObject({ granted: 20 });
  });

  test('is not called by play', async () => {
    const player = await customer();
    const calls = boat.requests.length;
    expect(await player.flip()).toHaveProperty('id');
    expect(boat.requests).toHaveLength(calls);
  });

  test('holds five transfers of a player through an outage, then fails them and refunds the chips', async () => {
    const player = await customer();
    boat.next('GET', player.discordId, ...Array(500).fill(respondWith(503)));
    const transfers = await runConcurrently(5, () => player.withdraw(20));
    expect(await player.deposit(10)).toMatchObject({ code: 'BUSY' });
    expect(await player.flip()).toMatchObject({ code: 'INSUFFICIENT_CHIPS' });

    await casino.sql(
      "UPDATE transfers SET created_at = created_at - interval '10 min' WHERE player_id = $1",
      player.id,
    );
    for (const transfer of transfers)
      expect(await player.waitForTransfer(transfer)).toMatchObject({ status: 'FAILED' });
    expect(await player.holdings()).toEqual(INITIAL_HOLDINGS);
  });

  test('conserves cash plus chips under any mix of transfers and faults', async () => {
    const faults = [
      respondNormally,
      respondWith(403),
      respondWith(429, { retry_after: 1 }),
      respondWith(500),
      applyThenFail(closeConnection),
    ];
    const step = fc.tuple(
      fc.constantFrom('deposit', 'withdraw'),
      fc.integer({ min: 2, max: 90 }),
      fc.constantFrom(...faults),
    );
    const run = async (steps) => {
      const player = await customer();
      const operator = await casino.createOperator();
      boat.next('PATCH', player.discordId, ...steps.map(([, , fault]) => fault));
      const started = await Promise.all(steps.map(([direction, chips]) => player[direction](chips)));
      for (const transfer of started.filter(({ id }) => id)) {
        while ((await player.waitForTransfer(transfer)).status === 'NEEDS_OPERATOR') {
          const { items } = await operator.request('{ transferReports { items { id auditReason } } }');
          const { auditReason } = items.find(({ id }) => id === transfer.id);
          await resolve(
            transfer,
            boat.auditLog.some(({ reason }) => reason === auditReason),
          );
        }
      }
      expect(await player.worth()).toBe(2_000);
    };
    await fc.assert(fc.property(fc.array(step, { minLength: 3, maxLength: 5 }), run), {
      seed: 5,
      numRuns: 6,
      endOnFailure: true,
    });
  });
});

test('lets a player withdraw on a break and at their loss limit, and counts it as no loss', async () => {
  const player = await customer();
  await setLossLimit(player, 0);
  expect(await player.flip()).toMatchObject({ code: 'LOSS_LIMIT_REACHED' });
  await takeBreak(player, 48);
  expect(await player.waitForTransfer(await player.withdraw(30))).toMatchObject({ status: 'COMPLETED' });
  expect(await player.holdings()).toEqual(HOLDINGS_AFTER.withdraw);

  const other = await customer();
  const withdrawal = await other.withdraw(30);
  expect(await setLossLimit(other, 20)).toMatchObject({ leftToday: 20 });
  await other.waitForTransfer(withdrawal);
  expect(await setLossLimit(other, 20)).toMatchObject({ leftToday: 20 });
});
