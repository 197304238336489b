import { once } from 'node:events';
import { expect, it } from '@jest/globals';
import WebSocket from 'ws';
import { openSocket } from '../support/socket.js';
import { runConcurrently, waitUntil } from '../support/wait.js';
import { useLimitedApis } from './casino.fixture.js';
import { createAddressHeader, joinRepeated } from '../support/requests.js';

const OWN_EVENTS = 'subscription { playerEvents { cursor } }';
const ROULETTE_EVENTS = 'subscription { rouletteEvents { cursor } }';

const { casino, strictApi } = useLimitedApis();

const createRawSocket = (options = {}) =>
  new WebSocket(`ws://127.0.0.1:${strictApi.port}/graphql`, 'graphql-transport-ws', {
    headers: createAddressHeader(),
    ...options,
  });

const CALLERS = [
  [
    'login',
    async () => ({ token: (await casino.createGuest()).token, headers: createAddressHeader() }),
    2,
    4,
    OWN_EVENTS,
  ],
  ['address', async () => ({ token: 'made-up', headers: createAddressHeader() }), 3, 5, ROULETTE_EVENTS],
];

it.concurrent.each(CALLERS)('limits the sockets of one %s, and releases their slots', async (kind, signIn, limit) => {
  const caller = await signIn();
  const sockets = await runConcurrently(limit, () => openSocket(strictApi, caller));
  const extra = await openSocket(strictApi, caller);
  expect(await extra.closed).toBe(1013);
  expect(extra.reason()).toBe(`TOO_MANY_SOCKETS: One ${kind} may have ${limit} sockets open.`);
  for (const socket of sockets) expect(await socket.request('{ serverTime }')).toHaveProperty('data');

  sockets[0].socket.terminate();
  await waitUntil(async () => (await openSocket(strictApi, caller)).reason() === undefined);
});

it.concurrent.each(CALLERS)('limits the subscriptions of one %s', async (_kind, signIn, _sockets, limit, query) => {
  const caller = await signIn();
  const [first, second] = await runConcurrently(2, () => openSocket(strictApi, caller));
  /** Its cursor is wrong, so it ends at once if it is let in. */
  const probe = async () =>
    (await second.request('subscription { rouletteEvents(after: "x") { cursor } }')).errors[0].extensions.code;
  for (let n = 0; n <= limit; n++) expect(await probe()).toBe('CURSOR_INVALID');

  const ids = Array.from({ length: limit }, () => first.send(query));
  await first.request('{ serverTime }');
  expect(await probe()).toBe('TOO_MANY_SUBSCRIPTIONS');
  first.socket.send(JSON.stringify({ type: 'complete', id: ids[0] }));
  await waitUntil(async () => (await probe()) === 'CURSOR_INVALID');
  first.send(query);
  await first.request('{ serverTime }');
  expect(await probe()).toBe('TOO_MANY_SUBSCRIPTIONS');
  first.socket.terminate();
  await waitUntil(async () => (await probe()) === 'CURSOR_INVALID');
});

it.concurrent('closes a socket that sends too large a message', async () => {
  const { send, closed } = await openSocket(strictApi, { headers: createAddressHeader() });
  send(`{ serverTime } #${'x'.repeat(70_000)}`);
  expect(await closed).toBe(1009);
});

it.concurrent.each([
  ['messages', (socket) => socket.send('{"type":"ping"}')],
  ['pings', (socket) => socket.ping()],
])('closes a socket that sends a flood of %s', async (_name, send) => {
  const { socket, closed, reason } = await openSocket(strictApi, { headers: createAddressHeader() });
  // Each response triggers the next message.
  socket.on('message', () => send(socket)).on('pong', () => send(socket));
  for (let n = 0; n < 10; n++) send(socket);
  expect([await closed, reason()]).toEqual([1013, 'RATE_LIMITED: Too many messages.']);
});

it.concurrent('refuses the upgrade to an address that is past its rate', async () => {
  const headers = createAddressHeader();
  const attempt = async () => {
    const socket = createRawSocket({ headers });
    return once(socket, 'open').then(() => socket.terminate(), String);
  };
  expect(await waitUntil(async () => (await runConcurrently(60, attempt)).find(Boolean))).toContain('429');
});

it.concurrent('closes a socket that never sends connection_init, and one that ignores pings', async () => {
  const dead = createRawSocket({ autoPong: false });
  dead.on('open', () => dead.send('{"type":"connection_init"}'));
  const codes = await Promise.all([createRawSocket(), dead].map(async (socket) => (await once(socket, 'close'))[0]));
  expect(codes).toEqual([4408, 1006]);
});

it.concurrent('closes a socket that reuses a long id', async () => {
  const { socket, closed } = await openSocket(strictApi, { headers: createAddressHeader() });
  const message = JSON.stringify({ type: 'subscribe', id: '🎲'.repeat(100), payload: { query: ROULETTE_EVENTS } });
  socket.send(message);
  socket.send(message);
  expect(await closed).toBe(4409);
});

it('drops a subscriber that stops reading, which then resumes with no gap', async () => {
  const player = await casino.createGuest();
  const room = await casino.createRoom({ roulette: { pace: null } });
  const { cursor } = await player.request('{ me { cursor } }');
  const placeBets = () => player.rouletteBets({ room, bets: Array(200).fill({ selection: 'red', stake: 1 }) });
  const listCursors = ({ messages }) => messages.flatMap(({ payload }) => payload?.data?.playerEvents.cursor ?? []);
  const buildSubscription = (fields) =>
    `subscription ($after: String) { playerEvents(after: $after) { cursor ${fields} } }`;

  // Each event is 12 MB, so that a backlog kept in memory would exhaust the heap.
  const stalled = await openSocket(strictApi, player);
  stalled.send(buildSubscription(`bets { ${joinRepeated(20, (n) => `${'a'.repeat(3_000)}${n}: id`)} }`), {
    after: cursor,
  });
  await placeBets();
  await waitUntil(() => listCursors(stalled).length > 0);
  stalled.socket.pause();
  const pongInterval = setInterval(() => stalled.socket.pong(), 200);
  for (let n = 0; n < 20; n++) await placeBets();
  expect(await stalled.closed.finally(() => clearInterval(pongInterval))).toBe(1006);

  const last = (await player.request('{ me { cursor } }')).cursor;
  const resumed = await openSocket(strictApi, player);
  resumed.send(buildSubscription(''), { after: listCursors(stalled).at(-1) });
  await waitUntil(() => listCursors(resumed).includes(last));
  const parseEventNumber = (text) => Number(text.split('.')[1]);
  expect([...listCursors(stalled), ...listCursors(resumed)].map(parseEventNumber)).toEqual(
    Array.from(
      { length: parseEventNumber(last) - parseEventNumber(cursor) },
      (_, index) => parseEventNumber(cursor) + index + 1,
    ),
  );
});
