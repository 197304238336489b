import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { useCasino } from './support/casino.js';
import { CookieClient, signInDiscordPlayer } from './support/cookie-client.js';
import { computeChallenge, createDiscordUser, FakeDiscord, GUILD } from './support/discord.js';
import { REFUSAL_FRAGMENT } from './support/player.js';
import { openSocket } from './support/socket.js';
import { runConcurrently } from './support/wait.js';

// These origins appear only in headers: every request goes to the loopback API.
const SITE = 'https://casino.example';
const FRONT_END = 'https://front.example';
const ME = '{ me { id name kind wallet { available } } }';

const discord = new FakeDiscord();
beforeAll(() => discord.start());
afterAll(() => discord.stop());
const casino = useCasino(() => ({
  worker: false,
  env: { ...discord.settings(SITE), CROUPIER_DISCORD_GUILD_ID: GUILD, CROUPIER_ALLOWED_ORIGINS: FRONT_END },
}));

const createBrowser = () => new CookieClient(casino.api);

describe('signing in with Discord', () => {
  test('is listed in signInMethods', async () => {
    const methods = await casino.visitor.request('{ signInMethods { guest discordUrl } }');
    expect(methods).toEqual({ guest: true, discordUrl: `${SITE}/auth/discord` });
  });

  test('sets a secure cookie for an empty account, after one guild membership request', async () => {
    const browser = createBrowser();
    discord.paths.length = 0;
    const response = await browser.fetch(
      await browser.visitDiscord(discord, createDiscordUser(), { returnTo: '/slots?a=1' }),
    );

    expect(response.headers.get('location')).toBe(`${SITE}/slots?a=1`);
    const cookie = response.headers.getSetCookie().find((line) => line.startsWith('__Host-croupier_login='));
    expect(cookie.split('; ')).toEqual(expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax', 'Path=/']));
    expect(browser.cookies.size).toBe(1);
    expect((await browser.request(ME)).data.me).toMatchObject({
      name: 'Dora',
      kind: 'DISCORD',
      wallet: { available: 0 },
    });
    expect(discord.paths.filter((path) => path.endsWith('/member'))).toHaveLength(1);
  });

  test('gives one user one account, even on several first visits at once', async () => {
    const user = createDiscordUser();
    const players = await runConcurrently(5, () => signInDiscordPlayer(casino, discord, user));
    expect(new Set(players.map(({ id }) => id)).size).toBe(1);
    const found = await (await casino.createOperator()).request(`{ discordAccount(user: "${user.id}") { id } }`);
    expect(found.id).toBe(players[0].id);
  });

  test.each([
    ['Dora the  Second', 'Dora the Second'],
    [null, 'dora'],
    ['\u202Egnp', 'dora'],
  ])('follows a change of display name to %j', async (inputName, name) => {
    const user = createDiscordUser();
    const { id } = await signInDiscordPlayer(casino, discord, user);
    const again = await signInDiscordPlayer(casino, discord, { ...user, global_name: inputName });
    expect(await again.request(ME)).toMatchObject({ id, name });
  });

  test("cannot be claimed by an integration that uses the user's id", async () => {
    const player = await signInDiscordPlayer(casino, discord, createDiscordUser());
    const integration = await casino.createIntegration('discord');
    expect((await casino.createMember('Dora', { integration, externalId: player.discordId })).id).not.toBe(player.id);
  });

  test.each([
    ['a refusal of consent', undefined, undefined, 'DENIED'],
    ['a user outside the guild', createDiscordUser({ guilds: ['1'] }), undefined, 'NOT_A_MEMBER'],
    [
      'a user who has not passed screening',
      createDiscordUser({ member: { pending: true } }),
      undefined,
      'NOT_A_MEMBER',
    ],
    ["a voice channel's guest", createDiscordUser({ member: { flags: 16 | 2 } }), undefined, 'NOT_A_MEMBER'],
    ['a rejected code', createDiscordUser(), ['/token', 400], 'FAILED'],
    ['an outage', createDiscordUser(), ['/@me', 502], 'FAILED'],
    ['a rate limit on the guild check', createDiscordUser(), ['/member', 429], 'FAILED'],
  ])('admits nobody after %s', async (_case, user, fault, error) => {
    if (fault) discord.faults.set(...fault);
    const browser = createBrowser();
    expect((await browser.signIn(discord, user)).href).toBe(`${SITE}/?loginError=${error}`);
    expect(browser.cookies.size).toBe(0);
  });

  test('returns SUSPENDED for a suspended user', async () => {
    const user = createDiscordUser();
    const { id } = await signInDiscordPlayer(casino, discord, user);
    await (
      await casino.createOperator()
    ).request(`mutation { suspendPlayer(player: "${id}", reason: "test") { __typename } }`);
    expect((await createBrowser().signIn(discord, user)).search).toBe('?loginError=SUSPENDED');
  });

  test('completes only in the browser that started it, and only once', async () => {
    const [browser, other, fresh] = [createBrowser(), createBrowser(), createBrowser()];
    const callback = await browser.visitDiscord(discord, createDiscordUser());
    await other.visitDiscord(discord, createDiscordUser());
    const statuses = [];
    for (const each of [fresh, other, browser, browser]) statuses.push((await each.fetch(callback)).status);
    expect(statuses).toEqual([400, 400, 302, 400]);
  });

  test.each([
    'https://other.example/',
    '//other.example',
    '/\\other.example',
    'javascript:1',
    `blob:${SITE}/x`,
    'http://',
  ])('does not return to %s', async (returnTo) => {
    const query = new URLSearchParams({ returnTo, challenge: computeChallenge('v') });
    expect((await createBrowser().fetch(`/auth/discord?${query}`)).status).toBe(400);
  });

  test('keeps tokens out of the logs and the database', async () => {
    const { token } = await signInDiscordPlayer(casino, discord, createDiscordUser());
    const storedText = casino.logs.join() + JSON.stringify(await casino.sql('SELECT * FROM logins'));
    for (const secret of [token, ...discord.tokens.keys(), 'the-client-secret'])
      expect(storedText).not.toContain(secret);
  });
});

describe('a front end on another site', () => {
  const exchangeCode = (code, verifier) =>
    casino.visitor.request(`mutation { exchangeLoginCode(code: "${code}", verifier: "${verifier}") {
      ... on Login { token } ${REFUSAL_FRAGMENT} } }`);

  async function obtainCode(browser = createBrowser()) {
    const parameters = { returnTo: `${FRONT_END}/play#table`, challenge: computeChallenge('secret') };
    const { origin, pathname, hash, searchParams } = await browser.signIn(discord, createDiscordUser(), parameters);
    expect(origin + pathname + hash).toBe(parameters.returnTo);
    return searchParams.get('loginCode');
  }

  test('gets no cookie, but a code that works once and only with its verifier', async () => {
    const browser = createBrowser();
    const code = await obtainCode(browser);
    expect(browser.cookies.size).toBe(0);
    expect(await exchangeCode(code, 'another')).toMatchObject({ code: 'NOT_FOUND' });

    const logins = (await runConcurrently(4, () => exchangeCode(code, 'secret'))).filter(({ token }) => token);
    expect(logins).toHaveLength(1);
    expect(await casino.createClient(logins[0].token).request(ME)).toMatchObject({ kind: 'DISCORD' });
  });

  test('cannot use an expired code', async () => {
    const code = await obtainCode();
    await casino.sql("UPDATE login_codes SET expires_at = expires_at - interval '61 s'");
    expect(await exchangeCode(code, 'secret')).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('must send a challenge', async () => {
    const response = await createBrowser().fetch(`/auth/discord?returnTo=${FRONT_END}`);
    expect(await response.json()).toMatchObject({ statusCode: 400, message: expect.stringContaining('challenge') });
  });
});

describe('the cookie', () => {
  const browser = {};
  beforeAll(async () => {
    browser.client = createBrowser();
    await browser.client.post('mutation { signInAsGuest(name: "Gus") { __typename } }');
  });
  const openSocketFromOrigin = (origin) =>
    openSocket(casino.api, { headers: { origin, cookie: browser.client.cookie } });

  test.each([SITE, FRONT_END, 'own'])('serves a guest on HTTP and on a socket from %s', async (name) => {
    const origin = name === 'own' ? casino.api.url : name;
    expect((await browser.client.request(ME, { origin })).data.me.name).toBe('Gus');
    const socket = await openSocketFromOrigin(origin);
    expect((await socket.request(ME)).data.me.name).toBe('Gus');
    socket.close();
  });

  test.each(['https://other.example', 'http://casino.example', `${SITE}.other.example`, 'http://localhost:1', 'null'])(
    'is of no use to a page on %s',
    async (origin) => {
      const form = { method: 'POST', body: new URLSearchParams({ query: 'mutation { logOut }' }), headers: { origin } };
      expect((await browser.client.fetch('/graphql', form)).status).toBe(403);
      await expect(openSocketFromOrigin(origin)).rejects.toThrow('403');
    },
  );

  test('authorises no mutation in a GET request or a cross-site form', async () => {
    const response = await browser.client.fetch(`/graphql?${new URLSearchParams({ query: 'mutation { logOut }' })}`);
    expect(response.status).toBe(405);
    expect((await browser.client.request(ME)).data.me.name).toBe('Gus');
  });

  test('is ignored when the bearer token is invalid', async () => {
    const { errors } = await browser.client.request(ME, { authorization: 'Bearer wrong' });
    expect(errors[0].extensions.code).toBe('UNAUTHENTICATED');
  });

  test('is cleared and revoked by logOut', async () => {
    const { cookie } = browser.client;
    expect((await browser.client.request('mutation { logOut }')).data.logOut).toBe(true);
    expect(browser.client.cookies.size).toBe(0);
    expect((await browser.client.request(ME, { cookie })).errors[0].extensions.code).toBe('UNAUTHENTICATED');
  });
});
