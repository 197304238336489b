import { expect, it } from '@jest/globals';
import { findFreePort } from '#operations/local-servers';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from './support/casino.js';
import { openSocket } from './support/socket.js';
import { waitUntil } from './support/wait.js';

const [apiPort, workerPort] = [await findFreePort(), await findFreePort()];
const casino = useCasino({
  env: { CROUPIER_API_METRICS_PORT: String(apiPort), CROUPIER_WORKER_METRICS_PORT: String(workerPort) },
});

const scrapeMetrics = async (port) => (await (await fetch(`http://127.0.0.1:${port}/metrics`)).text()).split('\n');

it('counts bets, refusals, settlements and sockets, away from the public port', async () => {
  const player = await casino.createGuest();
  const room = await casino.createRoom({ coin: {}, slots: { pace: SHORT_WINDOWS } });
  const { requestId } = await player.flip({ room });
  await player.flip({ room, requestId });
  await player.flip({ room });
  const { code } = await player.flip({ room: 'nowhere' });
  await player.waitForSettlement(await player.spin({ room }));
  const socket = await openSocket(casino.api);

  expect(await scrapeMetrics(apiPort)).toEqual(
    expect.arrayContaining([
      'croupier_bets_total{game="coin"} 2',
      'croupier_bets_total{game="slots"} 1',
      `croupier_refusals_total{code="${code}"} 1`,
      'croupier_sockets 1',
      'croupier_stuck_rounds 0',
    ]),
  );
  await waitUntil(async () =>
    (await scrapeMetrics(workerPort)).includes('croupier_settlement_lag_seconds_count{game="slots"} 1'),
  );
  socket.close();
  await waitUntil(async () => (await scrapeMetrics(apiPort)).includes('croupier_sockets 0'));
  expect((await fetch(`${casino.api.url}/metrics`)).status).toBe(404);
});

it('reports a stuck round with no worker running', async () => {
  const { round } = await (
    await casino.createGuest()
  ).spin({ room: await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } }) });
  await casino.worker.kill();
  await casino.sql("UPDATE scheduled_tasks SET due_at = now() - interval '1 min' WHERE subject_id = $1", round.id);
  expect(await scrapeMetrics(apiPort)).toContain('croupier_stuck_rounds 1');
});

it('shuts down by answering the bet under way and telling sockets to come back', async () => {
  const api = await casino.startApi({ CROUPIER_API_METRICS_PORT: '' });
  const [guest, room] = [await casino.createGuest(), await casino.createRoom({ coin: {} })];
  const socket = await openSocket(api);
  const unlock = await casino.holdLock('LOCK TABLE wallets IN EXCLUSIVE MODE');
  const bet = casino.createClient(guest.token, api).flip({ room });
  const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  await waitUntil(async () => (await casino.sql(waiting)).length > 0);

  process.kill(api.pid, 'SIGTERM');
  expect(await socket.closed).toBe(1001);
  await unlock();
  expect(await bet).toMatchObject({ round: { status: 'SETTLED' } });
  expect(await api.ended).toMatch(/code 0/);
});
