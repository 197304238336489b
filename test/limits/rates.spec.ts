import { expect, it } from '@jest/globals';
import { CasinoClient } from '#clients/sdk';
import { openSocket } from '../support/socket.js';
import { runConcurrently, waitUntil } from '../support/wait.js';
import { useLimitedApis } from './casino.fixture.js';
import { createBearerHeader, createAddressHeader, postGraphql, joinRepeated } from '../support/requests.js';

const TIME_QUERY = '{ serverTime }';
/** Counts as 51 requests, of a burst of 100. */
const COSTLY_QUERY = '{ bets(first: 100) { items { receipt } } }';
const GUEST_SIGN_IN = 'signInAsGuest(name: "Ada") { __typename ... on Refusal { code retryAt } }';

const { casino, strictApi } = useLimitedApis();

/** Sends bursts until one request is rejected, and returns that response. */
const exhaustRateLimit = (getHeaders) =>
  waitUntil(async () =>
    (await runConcurrently(60, (n) => postGraphql(strictApi, TIME_QUERY, getHeaders(n)))).find(
      ({ status }) => status !== 200,
    ),
  );

it('lets one player send 300 bets at once, and 300 guests sign in from one address', async () => {
  const [player] = await runConcurrently(300, () => casino.createGuest());
  const bets = await runConcurrently(300, () => player.flip({ stake: 1 }));
  expect(bets.filter(({ id }) => !id)).toEqual([]);
});

it('rate-limits a login with a retry delay, and nobody else at its address', async () => {
  const [ada, ben] = await runConcurrently(2, () => casino.createGuest());
  const from = createAddressHeader();
  const refused = await exhaustRateLimit(() => ({ ...createBearerHeader(ada), ...from }));
  expect(refused).toMatchObject({ status: 429, code: 'RATE_LIMITED' });
  expect(refused.errors[0].message).toContain('One login may make 10');
  expect(refused.errors[0].extensions.retryAfterMs).toBeGreaterThan(0);
  expect(refused.headers.get('retry-after')).toBe('1');
  expect(await postGraphql(strictApi, TIME_QUERY, { ...createBearerHeader(ben), ...from })).toMatchObject({
    status: 200,
  });
  expect(await postGraphql(strictApi, TIME_QUERY, from)).toMatchObject({ status: 200 });
});

it('counts unknown tokens against their address, which is a /64 in IPv6, and spares known logins', async () => {
  const player = await casino.createGuest();
  const from = (n) => ({ 'x-forwarded-for': `2001:db8:ffff::${n + 1}` });
  await postGraphql(strictApi, TIME_QUERY, { ...createBearerHeader(player), ...from(0) });
  const refused = await exhaustRateLimit((n) => ({
    ...createBearerHeader({ token: `made-up-${Math.random()}` }),
    ...from(n),
  }));
  expect(refused.errors[0].message).toContain('One address');
  const responses = await runConcurrently(50, () =>
    postGraphql(strictApi, TIME_QUERY, { ...createBearerHeader(player), ...from(0) }),
  );
  expect(responses.filter(({ status }) => status !== 200)).toEqual([]);
});

it('counts a login that has ended against its address', async () => {
  const player = await casino.createGuest();
  const headers = { ...createBearerHeader(player), ...createAddressHeader() };
  await postGraphql(strictApi, 'mutation { logOut }', headers);
  expect(await postGraphql(strictApi, '{ me { id } }', headers)).toMatchObject({ code: 'UNAUTHENTICATED' });
  expect((await exhaustRateLimit(() => headers)).errors[0].message).toContain('One address');
});

it('ignores a forwarded address unless the proxy is trusted', async () => {
  const query = `{ room { slots { ${joinRepeated(19, (n) => `a${n}: odds(stake: 1) { returnsChips { percent } }`)} } } }`;
  const refused = await waitUntil(async () =>
    (await runConcurrently(30, () => postGraphql(casino.api, query, createAddressHeader()))).find(
      ({ status }) => status !== 200,
    ),
  );
  expect(refused.code).toBe('RATE_LIMITED');
  await waitUntil(async () => (await postGraphql(casino.api, query)).status === 200);
});

it('counts a costly operation as many, on sockets too, from one rate limiter', async () => {
  const player = await casino.createGuest();
  const socket = await openSocket(strictApi, player);
  const responses = await Promise.all([
    postGraphql(strictApi, COSTLY_QUERY, createBearerHeader(player)),
    socket.request(COSTLY_QUERY),
  ]);
  expect(responses.map(({ errors }) => errors?.[0].extensions.code).sort()).toEqual(['RATE_LIMITED', undefined]);
  socket.close();
});

it('has a client that waits for the retry delay', async () => {
  const { token } = await casino.createGuest();
  await exhaustRateLimit(() => createBearerHeader({ token }));
  const client = new CasinoClient({ url: strictApi.url, token, retries: 5 });
  const responses = await runConcurrently(5, () => client.request('{ me { name } }'));
  expect(responses).toEqual(Array(5).fill({ me: { name: 'Ada' } }));
});

it('limits sign-ins by address, aliased or not, but not those of an integration', async () => {
  const from = (port) => ({ 'x-forwarded-for': `198.51.100.${port % 200}, 203.0.113.7:${port}` });
  const { data } = await postGraphql(
    strictApi,
    `mutation { ${joinRepeated(4, (n) => `a${n}: ${GUEST_SIGN_IN}`)} }`,
    from(5_001),
  );
  expect(Object.values(data).map(({ code }) => code)).toEqual([undefined, undefined, undefined, 'TOO_MANY_SIGN_INS']);
  expect(Date.parse(data.a3.retryAt) - Date.now()).toBeGreaterThan(15 * 60_000);

  const exchange = 'mutation { exchangeLoginCode(code: "a", verifier: "b") { ... on Refusal { code } } }';
  expect((await postGraphql(strictApi, exchange, from(5_002))).data.exchangeLoginCode.code).toBe('TOO_MANY_SIGN_INS');
  expect(
    (await postGraphql(strictApi, `mutation { ${GUEST_SIGN_IN} }`, createAddressHeader())).data.signInAsGuest
      .__typename,
  ).toBe('Login');

  // More players than the address has sign-ins, or requests in a burst.
  const bot = { ...createBearerHeader(await casino.createIntegration()), ...from(5_003) };
  for (let batch = 0; batch < 3; batch++) {
    await runConcurrently(40, async (n) => {
      const signIn = `mutation { signInPlayer(externalId: "${batch}-${n}", name: "Bea") { ... on Login { token } } }`;
      const login = (await postGraphql(strictApi, signIn, bot)).data.signInPlayer;
      expect(await postGraphql(strictApi, '{ me { name } }', { ...bot, ...createBearerHeader(login) })).toMatchObject({
        status: 200,
      });
    });
  }
});
