import { expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW } from '../support/casino.js';
import { runConcurrently, waitUntil } from '../support/wait.js';
import { useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

const getCursor = async (player) => (await player.request('{ me { cursor } }')).cursor;
const listNonces = ({ events }) => events.map(({ bets }) => bets[0].round.nonce);
const createRange = (count) => [...Array(count).keys()];

it('catches up from an old cursor while bets go on, with no gap or repeat', async () => {
  const player = await casino.createGuest();
  const cursor = await getCursor(player);
  await runConcurrently(250, () => player.flip({ stake: 1 }));
  const [subscription] = await Promise.all([
    player.subscribeToPlayerEvents(cursor),
    runConcurrently(100, () => player.flip({ stake: 1 })),
  ]);

  await waitUntil(() => subscription.events.length >= 350);
  expect(listNonces(subscription)).toEqual(createRange(350));
  expect(subscription.events.at(-1)).toMatchObject({
    cursor: await getCursor(player),
    wallet: await player.getWallet(),
  });
});

it('receives bets accepted by another API process, and resumes when its own is killed', async () => {
  const player = await casino.createGuest();
  const secondApiClient = casino.createClient(player.token, await casino.startApi());
  const subscription = await player.subscribeToPlayerEvents();
  await secondApiClient.flip();
  await waitUntil(() => subscription.events.length === 1);

  await Promise.all([casino.restartApi(), runConcurrently(20, () => secondApiClient.flip())]);
  await secondApiClient.flip();
  await waitUntil(() => subscription.events.length >= 22);
  expect(listNonces(subscription)).toEqual(createRange(22));
});

it('delivers even when the notification is lost', async () => {
  const player = await casino.createGuest();
  const subscription = await player.subscribeToPlayerEvents();
  await player.flip();
  await waitUntil(() => subscription.events.length === 1);
  const terminated = await casino.sql(`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'croupier wake-ups'`);
  expect(terminated.length).toBeGreaterThan(0);
  await player.flip();
  await waitUntil(() => subscription.events.length === 2);
  expect(listNonces(subscription)).toEqual([0, 1]);
});

it('replays a placed bet as it was then, and only to its owner', async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const [ada, ben] = await runConcurrently(2, () => casino.createGuest());
  const cursor = await getCursor(ada);
  const benEvents = await ben.subscribeToPlayerEvents();
  await ada.roulette({ room });
  await ada.cancel({ room });
  const benBet = await ben.flip();

  const subscription = await ada.subscribeToPlayerEvents(cursor);
  await waitUntil(() => subscription.events.length === 2 && benEvents.events.length > 0);
  expect(subscription.events).toMatchObject([
    { kind: 'BETS_PLACED', bets: [{ status: 'OPEN', returned: null }], wallet: { available: 990, reserved: 10 } },
    { kind: 'BETS_REFUNDED', bets: [{ status: 'REFUNDED' }], wallet: { available: 1_000, reserved: 0 } },
  ]);
  expect(benEvents.events).toMatchObject([{ bets: [{ id: benBet.id }] }]);
});

it('gives subscribers of one table the fields that each asked for', async () => {
  const room = await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } });
  const { cursor: after } = await casino.visitor.getRouletteTable(room);
  const query = `subscription ($room: ID!, $after: String, $more: Boolean!) {
    rouletteEvents(room: $room, after: $after) { cursor phase @include(if: $more) }
  }`;
  const listeners = [true, false].map((more) => casino.visitor.listen(query, { room, after, more }));
  await (await casino.createGuest()).roulette({ room });
  const events = await Promise.all(listeners.map((subscription) => subscription.first(Boolean)));
  expect(events.map(Object.keys)).toEqual([['cursor', 'phase'], ['cursor']]);
});

it("returns CURSOR_INVALID for a cursor that is malformed, ahead, another stream's or past pruning", async () => {
  const [ada, ben] = await runConcurrently(2, () => casino.createGuest());
  const earlyCursor = await getCursor(ada);
  await runConcurrently(2, () => ada.flip());
  const moveFirstEvent = (from, to) =>
    casino.sql('UPDATE events SET stream = $2 WHERE stream = $1 AND number = 1', from, to);
  const unusedStream = '00000000-0000-0000-0000-000000000000';
  await moveFirstEvent(ada.id, unusedStream);

  for (const cursor of [
    'nonsense',
    `${earlyCursor}99`,
    earlyCursor.replace(/\d+$/, '99'),
    await getCursor(ben),
    earlyCursor,
  ]) {
    const subscription = await ada.subscribeToPlayerEvents(cursor);
    expect(await waitUntil(() => subscription.errors[0])).toMatchObject({
      code: 'CURSOR_INVALID',
      message: expect.stringContaining('Reload'),
    });
  }
  await moveFirstEvent(unusedStream, ada.id);
});

it('validates subscriptions and checks their login', async () => {
  const invalid = (await casino.createGuest()).listen('subscription { playerEvents { secret } }', {});
  const anonymous = casino.visitor.listen('subscription { playerEvents { cursor } }', {});
  expect((await waitUntil(() => invalid.errors[0])).message).toContain('Cannot query field "secret"');
  expect(await waitUntil(() => anonymous.errors[0])).toMatchObject({ code: 'UNAUTHENTICATED' });
});
