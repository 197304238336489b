import { once } from 'node:events';
import { randomUUID } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import WebSocket from 'ws';
import { LoopbackServer } from '../bench/fakes/loopback.js';
import { LONG_BETTING_WINDOW, useCasino } from './support/casino.js';
import { CookieClient, signInDiscordPlayer } from './support/cookie-client.js';
import { FakeDiscordApplication } from './support/discord-application.js';
import { createDiscordUser, GUILD, USER_AGENT } from './support/discord.js';
import { openSocket } from './support/socket.js';
import { waitUntil } from './support/wait.js';

const ME = '{ me { id } }';
const SIGN_IN = 'mutation { signInAsGuest(name: "Gus") { __typename ... on Refusal { code } } }';
const DAY_SECONDS = 86_400;
const FORBIDDEN_CLOSE_CODE = 4403;

class DeletedWebhook extends LoopbackServer {
  requests = [];

  handle({ url, headers, send }) {
    this.requests.push({ path: url.pathname, userAgent: headers['user-agent'] });
    send(url.pathname === '/deleted' ? 404 : 200, {});
  }
}

const discord = new FakeDiscordApplication();
const webhook = new DeletedWebhook();
beforeAll(() => Promise.all([discord.start(), webhook.start()]));
afterEach(() => expect(discord.breaches).toEqual([]));
afterAll(() => Promise.all([discord.stop(), webhook.stop()]));

// Only the cashier names a guild, and the first API has no bot token.
const casino = useCasino(() => ({
  worker: false,
  env: {
    ...discord.settings('http://127.0.0.1:1'),
    CROUPIER_GUESTS: 'local',
    CROUPIER_CASHIER: 'true',
    CROUPIER_CASHIER_GUILD_ID: GUILD,
    CROUPIER_ALERT_WEBHOOK_URL: `${webhook.url}/deleted`,
  },
}));

const expectUnauthenticated = (request) => expect(request).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
const updateLogins = ({ id }, assignments) => casino.sql(`UPDATE logins SET ${assignments} WHERE player_id = $1`, id);

describe('CROUPIER_GUESTS=local', () => {
  /** Not `fetch`, which ignores a Host header. */
  async function postQuery(query, headers) {
    const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
    const request = httpRequest(`${casino.api.url}/graphql`, options).end(JSON.stringify({ query }));
    return json((await once(request, 'response'))[0]);
  }

  async function expectSignInResult(headers, guest, signInAsGuest) {
    const socket = await openSocket(casino.api, { headers });
    for (const ask of [(query) => postQuery(query, headers), socket.request]) {
      expect((await ask('{ signInMethods { guest } }')).data.signInMethods).toEqual({ guest });
      expect((await ask(SIGN_IN)).data).toEqual({ signInAsGuest });
    }
    socket.close();
  }

  test.each(['localhost:4000', '127.0.0.1', '[::1]:4000'])('admits a guest at the Host %s', (host) =>
    expectSignInResult({ host }, true, { __typename: 'Login' }),
  );

  test.each([
    { forwarded: 'for=192.0.2.1' },
    { 'x-forwarded-for': '127.0.0.1' },
    { 'x-forwarded-proto': 'https' },
    { 'x-forwarded-host': '' },
    { 'x-real-ip': '192.0.2.1' },
    { 'cf-connecting-ip': '192.0.2.1' },
    { via: '1.1 proxy' },
    { host: 'casino.example' },
    { host: 'localhost.casino.example' },
    { host: '192.0.2.1:4000' },
  ])('refuses a guest with the header %j', (headers) =>
    expectSignInResult(headers, false, { __typename: 'Refusal', code: 'GUESTS_DISABLED' }),
  );
});

describe('a login with one day left', () => {
  const getFlipMutation = () =>
    `mutation { flipCoin(input: { stake: 1, side: HEADS, requestId: "${randomUUID()}" }) { __typename } }`;
  const shortenLogin = (player) => updateLogins(player, "expires_at = now() + interval '1 day'");
  const getLogin = async ({ id }) =>
    (
      await casino.sql(
        "SELECT xmin, expires_at > now() + interval '719 h' AS renewed FROM logins WHERE player_id = $1",
        id,
      )
    )[0];
  const waitForRenewal = (player) => waitUntil(async () => (await getLogin(player)).renewed, 10_000);
  const getMaxAgeDays = (cookie) => Math.round(Number(/Max-Age=(\d+)/.exec(cookie)[1]) / DAY_SECONDS);

  test.each([
    ['a query', (player) => player.getWallet()],
    ['a batched bet', (player) => player.flip()],
    ['a query on a socket', (_player, socket) => socket.request(ME)],
    ['a bet on a socket', (_player, socket) => socket.request(getFlipMutation())],
  ])('is renewed by %s, and not written again by the next', async (_name, useLogin) => {
    const player = await casino.createGuest();
    const socket = await openSocket(casino.api, player);
    await shortenLogin(player);
    await useLogin(player, socket);
    await waitForRenewal(player);

    const renewed = await getLogin(player);
    await useLogin(player, socket);
    await useLogin(player, socket);
    expect(await getLogin(player)).toEqual(renewed);
    socket.close();
  });

  test.each([
    ['a query', () => ME],
    ['a batched bet', getFlipMutation],
  ])('gets a new cookie from %s, but not from every request', async (_name, getQuery) => {
    const player = await casino.createGuest();
    await player.getWallet();
    await shortenLogin(player);
    const browser = new CookieClient(casino.api);
    browser.cookies.set('croupier_login', player.token);

    const [cookie] = (await browser.post(getQuery())).headers.getSetCookie();
    expect(cookie.split('; ')).toEqual(expect.arrayContaining([`croupier_login=${player.token}`, 'HttpOnly']));
    expect(getMaxAgeDays(cookie)).toBe(30);
    await waitForRenewal(player);
    expect((await browser.post(getQuery())).headers.getSetCookie()).toEqual([]);
  });

  test('is renewed if it was issued by 0.1.0, which stored no lifetime', async () => {
    const player = await casino.createGuest();
    await updateLogins(player, "lifetime_seconds = NULL, expires_at = now() + interval '1 day'");
    await player.getWallet();
    await waitForRenewal(player);
  });

  test('gets a new cookie from a WebSocket upgrade', async () => {
    const player = await casino.createGuest();
    await player.getWallet();
    const headers = { cookie: `croupier_login=${player.token}` };
    const socket = new WebSocket(`${casino.api.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
      headers,
    });
    const [[response]] = await Promise.all([once(socket, 'upgrade'), once(socket, 'open')]);
    socket.close();
    const [cookie] = response.headers['set-cookie'];
    expect(cookie).toContain(headers.cookie);
    expect(getMaxAgeDays(cookie)).toBe(30);
  });

  test("does not replace another player's cookie when it is sent as a bearer token", async () => {
    const [player, browser] = [await casino.createGuest(), new CookieClient(casino.api)];
    await browser.post(SIGN_IN);
    await shortenLogin(player);
    const response = await browser.post(ME, { authorization: `Bearer ${player.token}` });
    expect(response.headers.getSetCookie()).toEqual([]);
  });
});

describe("the cashier's guild", () => {
  const signInMember = () => signInDiscordPlayer(casino, discord, createDiscordUser());

  test('gates sign-in, unless CROUPIER_DISCORD_GUILD_ID is any', async () => {
    const outsider = createDiscordUser({ guilds: [] });
    expect((await new CookieClient(casino.api).signIn(discord, outsider)).search).toBe('?loginError=NOT_A_MEMBER');

    const api = await casino.startApi({ CROUPIER_DISCORD_GUILD_ID: 'any' });
    const browser = new CookieClient(api);
    await browser.signIn(discord, outsider);
    const { me } = (await browser.request(ME)).data;
    await updateLogins(me, "membership_verified_at = now() - interval '2 days'");
    expect((await browser.request(ME)).data.me).toEqual(me);
    await api.kill();
  });

  test('must be readable by the bot, or the doctor fails', async () => {
    const getFinding = async (guildId) => {
      const env = { CROUPIER_DISCORD_BOT_TOKEN: 'the-bot-token', CROUPIER_CASHIER_GUILD_ID: guildId };
      const { stdout } = await casino.runCli(['doctor', '--json'], {
        env: { ...env, CROUPIER_PUBLIC_URL: casino.api.url, CROUPIER_UNBELIEVABOAT_URL: casino.api.url },
      });
      return JSON.parse(stdout).findings.find(({ check }) => check === 'Discord');
    };
    expect(await Promise.all([GUILD, '5'].map(getFinding))).toMatchObject([
      { status: 'ok', detail: expect.stringContaining('rechecks their membership') },
      { status: 'fail', detail: expect.stringContaining('cannot read guild 5') },
    ]);
  });

  test('ends a Discord login a day after membership was verified, however much it is used', async () => {
    const [member, guest] = [await signInMember(), await casino.createGuest()];
    await updateLogins(
      member,
      "membership_verified_at = now() - interval '23 h', expires_at = now() + interval '1 day'",
    );
    await member.getWallet();
    for (const player of [member, guest]) {
      await updateLogins(player, "membership_verified_at = membership_verified_at - interval '1 day'");
    }
    await expectUnauthenticated(member.flip());
    await expectUnauthenticated(member.getWallet());
    expect(await guest.flip()).toMatchObject({ stake: 10 });
  });

  test('is rechecked with a bot token, which ends only the logins of definite non-members', async () => {
    const responses = [
      [404, { message: 'Unknown Member', code: 10007 }],
      [200, { pending: true, flags: 0 }],
      [200, { flags: 16 }],
    ];
    const nonMembers = await Promise.all(responses.map(signInMember));
    const [member, unverifiable] = [await signInMember(), await signInMember()];
    const sockets = await Promise.all(nonMembers.map((player) => openSocket(casino.api, player)));
    nonMembers.forEach(({ discordId }, index) => discord.memberResponses.set(discordId, responses[index]));
    discord.memberResponses.set(unverifiable.discordId, [404, { message: 'Unknown Guild', code: 10004 }]);
    for (const player of [...nonMembers, member]) {
      await updateLogins(player, "membership_check_at = membership_check_at - interval '59 min'");
    }
    await updateLogins(unverifiable, 'membership_check_at = now()');
    for (const player of [member, unverifiable]) {
      await updateLogins(player, "membership_verified_at = now() - interval '23 h'");
    }

    const api = await casino.startApi({ CROUPIER_DISCORD_BOT_TOKEN: 'the-bot-token' });
    expect(await Promise.all(sockets.map(({ closed }) => closed))).toEqual(Array(3).fill(FORBIDDEN_CLOSE_CODE));
    for (const player of nonMembers) await expectUnauthenticated(player.getWallet());
    await waitUntil(() => casino.logs.some((line) => line.includes('Unknown Guild')));
    await api.kill();
    expect(discord.memberLookups).toHaveLength(5);
    expect(casino.logs.join()).not.toContain('the-bot-token');
    await unverifiable.getWallet();

    for (const player of [member, unverifiable]) {
      await updateLogins(player, "membership_verified_at = membership_verified_at - interval '1 h'");
    }
    await member.getWallet();
    await expectUnauthenticated(unverifiable.getWallet());
  });
});

test('an alert webhook that answers 404 gets no further request, even after a restart', async () => {
  const countDisabledLogs = () => casino.logs.filter((line) => line.includes('Alerts are off')).length;
  const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
  await casino.startWorker({ CROUPIER_CASHIER: 'false' });
  const player = await casino.createGuest();
  await waitUntil(async () => (await player.spin({ room })).id);
  await casino.worker.kill();
  await casino.sql('UPDATE alert_lease SET not_before = now()');
  await casino.sql("UPDATE scheduled_tasks SET due_at = now() - interval '1 min' WHERE room_id = $1", room);
  await waitUntil(() => countDisabledLogs() === 1);
  await casino.restartApi();
  await waitUntil(() => countDisabledLogs() === 2);
  expect(webhook.requests).toEqual([{ path: '/deleted', userAgent: expect.stringMatching(USER_AGENT) }]);

  await casino.restartApi({ CROUPIER_ALERT_WEBHOOK_URL: `${webhook.url}/replacement` });
  await waitUntil(() => webhook.requests.length === 2);
  expect(webhook.requests[1].path).toBe('/replacement');
});
