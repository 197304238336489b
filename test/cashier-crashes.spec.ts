import { expect, test } from '@jest/globals';
import { HOLDINGS_AFTER, INITIAL_HOLDINGS, useCashier } from './support/cashier.js';
import { waitForFinalHistory, recordHistory } from './support/histories.js';
import { respondNormally } from '../bench/fakes/unbelievaboat.js';
import { runConcurrently, waitUntil } from './support/wait.js';

const { casino, boat, customer, resolve, listPatches, workflowOf } = useCashier();

/** Starts a transfer, and returns once its PATCH has arrived and awaits an answer. */
async function startBlockedTransfer(direction) {
  const player = await customer();
  const arrived = new Promise((arrive) => boat.next('PATCH', player.discordId, arrive));
  const transfer = await player[direction](30);
  return { direction, player, transfer, exchange: await arrived };
}

test('a worker killed in mid-call leaves its transfers to an operator, neither sent again nor refunded', async () => {
  const calls = await runConcurrently(4, (index) => startBlockedTransfer(index % 2 ? 'deposit' : 'withdraw'));
  const applied = calls.slice(0, 2);
  for (const { exchange } of applied) exchange.apply();
  await casino.worker.kill();
  await casino.startWorker();

  for (const call of calls) {
    const { direction, player, transfer } = call;
    expect(await player.waitForTransfer(transfer)).toMatchObject({
      status: 'NEEDS_OPERATOR',
      note: expect.stringContaining('interrupted'),
    });
    expect((await player.getWallet()).reserved).toBe(direction === 'withdraw' ? 30 : 0);
    await resolve(transfer, applied.includes(call));
    recordHistory('transfer-worker-killed', await waitForFinalHistory(workflowOf(transfer)));
    expect(await player.holdings()).toEqual(applied.includes(call) ? HOLDINGS_AFTER[direction] : INITIAL_HOLDINGS);
    expect(listPatches(transfer)).toHaveLength(1);
  }
});

test('a response is kept until the database is writable', async () => {
  const { player, transfer, exchange } = await startBlockedTransfer('deposit');
  const release = await casino.lockWallet(player);
  respondNormally(exchange);
  const [{ pid }] = await waitUntil(async () => {
    const waiting = await casino.sql(
      "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
    );
    return waiting.length > 0 && waiting;
  });
  await casino.sql('SELECT pg_cancel_backend($1)', pid);
  await release();
  expect(await player.waitForTransfer(transfer)).toMatchObject({ status: 'COMPLETED' });
  expect(await player.holdings()).toEqual(HOLDINGS_AFTER.deposit);
});

test('a transfer whose workflow was ended before it ran is restarted', async () => {
  const player = await customer();
  await casino.worker.kill();
  const transfer = await player.withdraw(30);
  await waitUntil(() =>
    workflowOf(transfer)
      .terminate()
      .catch(() => undefined),
  );
  await casino.startWorker();
  expect(await player.waitForTransfer(transfer)).toMatchObject({ status: 'COMPLETED' });
  expect(await player.holdings()).toEqual(HOLDINGS_AFTER.withdraw);
});

test('disabling the cashier returns the chips of a withdrawal that had not been sent', async () => {
  const player = await customer();
  await casino.worker.kill();
  const transfer = await player.withdraw(30);
  await Promise.all([
    casino.restartApi({ CROUPIER_CASHIER: 'false' }),
    casino.startWorker({ CROUPIER_CASHIER: 'false' }),
  ]);
  expect(await player.waitForTransfer(transfer)).toMatchObject({
    status: 'FAILED',
    note: 'The cashier has been switched off.',
  });
  expect(await player.holdings()).toEqual(INITIAL_HOLDINGS);
  expect(await player.deposit(30)).toMatchObject({ code: 'CASHIER_UNAVAILABLE' });
  expect(await player.request('{ cashier { rateCash } }')).toBeNull();
});
