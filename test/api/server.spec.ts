import { once } from 'node:events';
import { expect, it } from '@jest/globals';
import WebSocket from 'ws';
import { REFUSAL_FRAGMENT } from '../support/player.js';
import { ALLOWED_ORIGIN, useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

const signIn = (client, name) =>
  client.request(
    `mutation ($name: String!) { signInAsGuest(name: $name) { ${REFUSAL_FRAGMENT} ... on Login { player { name } } } }`,
    { name },
  );

async function getCorsHeaders({ url }, origin) {
  const headers = { origin, 'access-control-request-method': 'POST' };
  const response = await fetch(`${url}/graphql`, { method: 'OPTIONS', headers });
  return ['origin', 'credentials'].map((name) => response.headers.get(`access-control-allow-${name}`));
}

it('answers its health checks', async () => {
  expect((await fetch(`${casino.api.url}/healthz`)).status).toBe(200);
  expect(await (await fetch(`${casino.api.url}/readyz`)).json()).toMatchObject({ status: 'ok', database: true });
});

it('admits no guests, localhost origins or GraphiQL unless configured to', async () => {
  const defaultApi = await casino.startApi({ CROUPIER_GUESTS: '' });
  expect(await signIn(casino.createClient(undefined, defaultApi), 'Ada')).toMatchObject({ code: 'GUESTS_DISABLED' });
  expect(await getCorsHeaders(defaultApi, 'http://localhost:5173')).toEqual([null, null]);
  expect(await (await fetch(`${defaultApi.url}/graphiql`)).text()).not.toMatch(/<title>GraphiQL/);

  const open = await casino.startApi({ CROUPIER_LOCALHOST_ORIGINS: 'true', CROUPIER_GRAPHIQL: 'true' });
  expect(await getCorsHeaders(open, 'http://localhost:5173')).toEqual(['http://localhost:5173', 'true']);
  expect(await getCorsHeaders(open, 'http://localhost.other.example')).toEqual([null, null]);
  expect(await (await fetch(`${open.url}/graphiql`)).text()).toMatch(/<title>GraphiQL/);
});

it('gives credentialled CORS and sockets to allow-listed origins only', async () => {
  expect(await getCorsHeaders(casino.api, ALLOWED_ORIGIN)).toEqual([ALLOWED_ORIGIN, 'true']);
  expect(await getCorsHeaders(casino.api, 'https://stranger.example')).toEqual([null, null]);

  const open = (origin) =>
    new WebSocket(`ws://127.0.0.1:${casino.api.port}/graphql`, 'graphql-transport-ws', { origin });
  await expect(once(open('https://stranger.example'), 'open')).rejects.toThrow('403');
  const allowedSocket = open(ALLOWED_ORIGIN);
  await once(allowedSocket, 'open');
  allowedSocket.terminate();
});

it('names a wrong setting and does not start', async () => {
  await expect(casino.startApi({ CROUPIER_GUEST_CHIPS: 'many', CROUPIER_LOG_LEVEL: 'info' })).rejects.toThrow(
    'exited with code 1',
  );
  expect(casino.logs.join()).toContain('CROUPIER_GUEST_CHIPS');
});

it("normalizes a guest's name, and refuses one that cannot be shown", async () => {
  expect(await signIn(casino.visitor, '  Zoe\u0308 \t <b>🎲 ')).toEqual({ player: { name: 'Zoë <b>🎲' } });
  for (const name of ['', '   ', '\u200b', 'a\0', '\ud800', 'abc\u202e', 'x'.repeat(33)]) {
    expect(await signIn(casino.visitor, name)).toMatchObject({
      code: 'INVALID_INPUT',
      message: expect.stringMatching(/^name: /),
    });
  }
});

it('stores a token only as a hash, and refuses an unknown one', async () => {
  const { token } = await casino.createGuest();
  expect(JSON.stringify(await casino.sql('SELECT * FROM logins'))).not.toContain(token);
  await expect(casino.createClient(`${token}x`).getWallet()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

it("publishes a room's own rules with their exact odds", async () => {
  const query = `query ($id: ID!) { room(id: $id) {
    slots { pace { bettingWindowMs } odds { returnToPlayer { percent } } atOne: odds(stake: 1) { returnToPlayer { percent } } }
    roulette { selections { returnToPlayer { numerator denominator } } }
  } }`;
  const main = await casino.visitor.request(query, { id: 'main' });
  expect(main.slots).toEqual({
    pace: { bettingWindowMs: 10_000 },
    odds: { returnToPlayer: { percent: 95.4383735 } },
    atOne: { returnToPlayer: { percent: 92.684432 } },
  });
  expect(main.roulette.selections).toEqual(Array(157).fill({ returnToPlayer: { numerator: '36', denominator: '37' } }));

  const own = await casino.visitor.request(query, {
    id: await casino.createRoom({ slots: { paytable: { twoPairs: 1 } } }),
  });
  expect(own).toMatchObject({ slots: { odds: { returnToPlayer: { percent: 92.684432 } } }, roulette: null });
  expect(await casino.visitor.request(query, { id: 'attic' })).toBeNull();
  expect(await casino.visitor.request('{ fairness }')).toContain('commitment');
});

it('refuses an oversized body or document', async () => {
  await expect(casino.visitor.request('{ serverTime }', { padding: 'x'.repeat(70_000) })).rejects.toThrow(/too large/);
  await expect(casino.visitor.request(`{ ${'serverTime '.repeat(2_001)} }`)).rejects.toThrow(/2000 tokens/);
});
