import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { loginConfig, LoginService } from '#domain/players';
import { findFreePort } from '#operations/local-servers';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useCasino } from './support/casino.js';
import { FakeDiscordApplication } from './support/discord-application.js';
import { createDiscordUser, GUILD } from './support/discord.js';
import { waitUntil } from './support/wait.js';

const [LOUNGE, WHEEL, UNLISTED, BROKEN] = [1, 2, 3, 4].map((n) => `60000000000000000${n}`);
const FREE_CHIPS = { entryGrant: { chips: 20 }, misterGreen: null };

const discord = new FakeDiscordApplication();
let publicPort, secondApi;

beforeAll(async () => {
  await discord.start();
  publicPort = String(await findFreePort());
  for (const channel of [LOUNGE, WHEEL]) discord.channels.add(channel);
});

const casino = useCasino(() => ({
  env: {
    ...discord.commandSettings(`http://127.0.0.1:${publicPort}`),
    CROUPIER_DISCORD_GUILD_ID: GUILD,
    CROUPIER_DISCORD_CHANNELS: ` ${LOUNGE}: Lounge, ${WHEEL}:wheel,${BROKEN}:wheel`,
  },
}));

beforeAll(async () => {
  const lounge = {
    coin: {},
    slots: { pace: SHORT_WINDOWS },
    craps: {},
    video_poker: {},
    holdem: { dealWindowMs: 300, minBuyIn: 20 },
  };
  await casino.createRoom(lounge, { id: 'lounge', ...FREE_CHIPS });
  const pace = { ...LONG_BETTING_WINDOW, bettingWindowMs: 4_000, resultWindowMs: 3_600_000 };
  await casino.createRoom({ roulette: { pace } }, { id: 'wheel', ...FREE_CHIPS });
  secondApi = await casino.startApi({ CROUPIER_PORT: publicPort });
});
afterEach(() => expect(discord.breaches).toEqual([]));
afterAll(() => discord.stop());

const createCommand = (value) => ({
  type: 2,
  data: { name: 'casino', type: 1, options: [{ name: 'command', type: 3, value }] },
});

/** A Discord user whose interactions go to the two API processes in turn. */
function createMember(channel = LOUNGE, fields = {}) {
  const user = createDiscordUser(fields);
  const inbox = discord.inbox(user);
  let sentCount = 0;
  const send = (interaction) =>
    discord.deliver(sentCount++ % 2 ? secondApi : casino.api, discord.interaction(user, channel, interaction));
  const listMessages = (pattern) => inbox.filter(({ content }) => pattern.test(content));
  return {
    user,
    inbox,
    listMessages,
    send,
    type: async (line, overrides?) => (await send({ ...createCommand(line), ...overrides })).content,
    sendCommand: (line) => send(createCommand(line)),
    pressButton: ({ buttons }, label) => send({ type: 3, data: { component_type: 2, custom_id: buttons[label] } }),
    waitForMessage: (pattern) => waitUntil(() => listMessages(pattern)[0]),
    async createWebClient() {
      const [{ player_id: id }] = await casino.sql('SELECT player_id FROM identities WHERE subject = $1', user.id);
      const { token } = await casino.database.transaction((tx) =>
        new LoginService(casino.database, loginConfig()).issueLogin(tx, id),
      );
      return Object.assign(casino.createClient(token), { id });
    },
  };
}

describe('the endpoint', () => {
  const post = (request) => fetch(`${casino.api.url}/discord/interactions`, request);

  test('responds to a signed ping, and rejects unsigned, altered and expired requests', async () => {
    const ping = '{ "type": 1 }';
    const validRequest = discord.signed(ping);
    expect(await (await post(validRequest)).json()).toEqual({ type: 1 });
    const now = Math.floor(Date.now() / 1_000);
    const withHeader = (name, value) => ({ ...validRequest, headers: { ...validRequest.headers, [name]: value } });
    const refused = [
      { method: 'POST' },
      { method: 'POST', body: ping, headers: { 'content-type': 'application/json' } },
      { ...validRequest, body: '{"type":1}' },
      withHeader('x-signature-ed25519', 'not hex'),
      withHeader('x-signature-timestamp', String(now - 100)),
      new FakeDiscordApplication().signed(ping),
      ...[now - 400, now + 400, 'soon'].map((seconds) => discord.signed(ping, seconds)),
    ];
    for (const request of refused) expect((await post(request)).status).toBe(401);
    const foreign = discord.interaction(createDiscordUser(), LOUNGE, { ...createCommand('help'), application_id: '1' });
    for (const other of [foreign, { type: 5 }]) {
      expect((await post(discord.signed(JSON.stringify(other)))).status).toBe(400);
    }
  });

  test('refuses other servers, direct messages, pending and guest members, and the suspended', async () => {
    const { type, user, createWebClient } = createMember();
    for (const origin of [{ guild_id: '5' }, { guild_id: undefined, member: undefined, user }]) {
      expect(await type('balance', origin)).toContain('only in its own Discord server');
    }
    for (const fields of [{ pending: true }, { flags: 16 | 2 }]) {
      expect(await type('balance', { member: { user, ...fields } })).toContain('Only full members');
    }
    expect(await casino.sql('SELECT FROM identities WHERE subject = $1', user.id)).toEqual([]);
    await type('balance');
    await casino.sql('UPDATE players SET suspended = true WHERE id = $1', (await createWebClient()).id);
    expect(await type('flip heads 5')).toContain('suspended');
  });
});

describe('a player', () => {
  test("has the web's account, and stakes once however often an interaction arrives", async () => {
    const { user, type, createWebClient } = createMember();
    expect(await type('balance')).toContain('The house gives you 20 chips.\nBalance: 20 chips.');
    const flip = discord.interaction(user, LOUNGE, createCommand(' FLIP heads 5'));
    const first = await discord.deliver(casino.api, flip);
    expect((await discord.deliver(secondApi, flip)).content).toBe(first.content);
    const web = await createWebClient();
    expect((await web.request('{ bets { items { requestId } } }')).items).toEqual([{ requestId: flip.id }]);
    expect(first.content).toContain(`Balance: ${(await web.getWallet()).available} chips.`);
  });

  test("plays in the channel's room, in a thread's parent's, and elsewhere in main", async () => {
    const { type } = createMember();
    expect(await type('rules')).toContain('On offer in lounge');
    expect(await type('rules', { channel: { id: UNLISTED, parent_id: WHEEL } })).toContain('On offer in wheel');
    expect(await type('rules', { channel: { id: UNLISTED } })).toContain('blackjack');
  });

  test("gets a spin's result once and in private, after a rate limit and an outage, and none of the web's", async () => {
    const { type, waitForMessage, listMessages, inbox, createWebClient } = createMember();
    await type('balance');
    const web = await createWebClient();
    await web.flip({ room: 'lounge' });
    inbox.faults = [429, 502];
    expect(await type('play slots 10')).toMatch(/The result comes in[^]*<t:\d+:R>/);
    const { content } = await waitForMessage(/The reels show/);
    expect(content).toContain(`Balance: ${(await web.getWallet()).available} chips.`);
    expect(inbox.faults).toEqual([]);
    await type('balance');
    expect(listMessages(/The (reels|coin) show/)).toHaveLength(1);
  });

  test('is paid though the message about it fails, and the log keeps no token or typed text', async () => {
    const { type, inbox, createWebClient } = createMember();
    await type('a-private-remark');
    inbox.faults = [403];
    await type('play slots 10');
    await waitUntil(() => casino.logs.some((line) => line.includes('A private message did not reach')));
    const web = await createWebClient();
    const [{ returned }] = (await web.request('{ bets { items { returned } } }')).items;
    expect(await web.getWallet()).toEqual({ available: 10 + returned, reserved: 0 });
    const tables = await casino.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const rows = await Promise.all(tables.map(({ tablename }) => casino.sql(`SELECT * FROM "${tablename}"`)));
    const storedText = JSON.stringify([rows, casino.logs]);
    const secrets = ['private-remark', 'the-bot-token', ...discord.interactions.keys()];
    expect(secrets.filter((secret) => storedText.includes(secret))).toEqual([]);
  });

  test("stakes on a client seed from Discord, not on the house's", async () => {
    const { user, createWebClient } = createMember();
    const flip = discord.interaction(user, LOUNGE, createCommand('flip heads 5'));
    await discord.deliver(casino.api, flip);
    const { items } = await (await createWebClient()).request('{ bets { items { round { clientSeed } } } }');
    expect(items).toEqual([{ round: { clientSeed: flip.id } }]);
  });

  test('is sent nothing more through a webhook that has answered 404', async () => {
    const { user, inbox, createWebClient } = createMember();
    inbox.faults = [404];
    const command = discord.interaction(user, LOUNGE, createCommand('balance'));
    await discord.deliver(casino.api, command);
    // With request ids like Discord's, each result is a follow-up of the command.
    const web = await createWebClient();
    for (const digit of [0, 1]) await web.flip({ room: 'lounge', requestId: `${command.id}${digit}` });
    await waitUntil(() => discord.deletedWebhooks.has(command.token));
    await sleep(1_000);
    expect(discord.breaches).toEqual([]);
  });

  test('gets a deferred response while their wallet is locked, and the outcome afterwards', async () => {
    const { user, type, createWebClient } = createMember();
    await type('balance');
    const unlock = await casino.lockWallet(await createWebClient());
    const flip = discord.interaction(user, LOUNGE, createCommand('flip heads 5'));
    const reply = discord.deliver(casino.api, flip);
    const response = await waitUntil(() => discord.interactions.get(flip.token)).finally(unlock);
    expect(response.isDeferred).toBe(true);
    expect((await reply).content).toContain('The coin shows');
  });

  test('plays a hand by its buttons, which do nothing once the table has moved on', async () => {
    const { sendCommand, pressButton, listMessages } = createMember();
    const dealt = await sendCommand('play video poker 5');
    expect(dealt.content).toContain('Your cards');
    expect(Object.keys(dealt.buttons)).toEqual(['hold all', 'hold none']);
    const drawn = await pressButton(dealt, 'hold none');
    const next = await pressButton(drawn, 'play video poker 5');
    expect((await pressButton(dealt, 'hold all')).content).toContain('The table has moved on');
    await pressButton(await pressButton(next, 'hold all'), 'leave video poker');
    await sendCommand('play video poker 5');
    for (const old of [dealt, next])
      expect((await pressButton(old, 'hold all')).content).toContain('The table has moved on');
    expect(listMessages(/5 chips on \w+: /)).toHaveLength(2);
  });

  test("is notified of their turn at hold'em, under names that mention nobody", async () => {
    const players = [createMember(LOUNGE, { global_name: '``` @everyone <@1>' }), createMember()];
    await players[0].type('join holdem 20');
    await players[0].type('balance');
    expect(await players[1].type('join holdem 20')).toMatch(/^```[^`]*@everyone <@1>[^`]*```[^`@]*$/);
    const findTurnMessage = ({ inbox }) => inbox.find(({ buttons }) => buttons.fold);
    const first = await waitUntil(() => players.find(findTurnMessage));
    const other = players.find((player) => player !== first);
    await first.pressButton(findTurnMessage(first), 'call');
    await other.pressButton(await waitUntil(() => other.inbox.find(({ buttons }) => buttons.check)), 'check');
    const seatSeeds = await casino.sql('SELECT client_seed FROM seats WHERE client_seed IS NOT NULL');
    const [{ client_seeds: dealtSeeds }] = await casino.sql("SELECT client_seeds FROM rounds WHERE game = 'holdem'");
    expect(new Set([...dealtSeeds, ...seatSeeds.map((seat) => seat.client_seed)]).size).toBe(4);
    for (const { type } of [first, other]) await type('leave');
    for (const { createWebClient } of players) {
      const web = await createWebClient();
      await waitUntil(async () => (await web.getWallet()).reserved === 0);
    }
  });

  test('gets a long reply in pages, a long receipt as a file, and a reply to any text', async () => {
    const { send, type, sendCommand, waitForMessage, createWebClient } = createMember();
    expect((await send({ type: 2, data: { name: 'casino' } })).content).toContain('help - ');
    await waitForMessage(/break HOURS/);
    const web = await createWebClient();
    await web.rotate('🎰'.repeat(64));
    const bets = Array(20).fill({ selection: 'red', stake: 1 });
    await type('balance');
    expect(await web.rouletteBets({ room: 'express', bets })).toHaveProperty('bets');
    const { file } = await sendCommand('receipt');
    expect(JSON.parse(file)).toEqual((await web.request('{ bets(first: 1) { items { receipt } } }')).items[0].receipt);
    for (const line of [
      'rotate \0',
      'enter \ud83c',
      'bet 5 pass \0',
      'buy \ud83c',
      'break 999999999',
      'x'.repeat(6e3),
    ]) {
      expect(await type(line)).not.toContain('did not answer');
    }
    expect(casino.logs.filter((line) => line.includes('"level":50'))).toEqual([]);
  });
});

test('a channel receives the opening and the number once, and each player their own bets once', async () => {
  const [ada, bea] = [createMember(WHEEL), createMember(WHEEL)];
  await Promise.all([ada, bea].map(({ type }) => type('balance')));
  const placeAdaBets = async () => {
    await ada.type('bet 10 red');
    await ada.pressButton(await ada.sendCommand('bet 7 split 17 20'), 'cancel');
    await ada.type('bet 10 black');
  };
  await Promise.all([placeAdaBets(), bea.type('bet 3 odd').then(() => bea.type('history'))]);
  const [result] = /The ball lands on.*/.exec((await ada.waitForMessage(/The ball lands/)).content);
  await bea.waitForMessage(/The ball lands[^]*3 chips on odd/);
  await waitUntil(() => discord.posts.length >= 2 && casino.logs.some((line) => line.includes('announcement did not')));
  await Promise.all([ada, bea].map(({ type }) => type('balance')));
  expect(discord.posts.map(({ channel, content }) => [channel, content.replaceAll(/```|\n/g, '')])).toEqual([
    [WHEEL, 'Roulette is open for bets for 4 s.'],
    [WHEEL, result],
  ]);
  expect(ada.listMessages(/refunded/)).toHaveLength(1);
  expect(ada.listMessages(/The ball lands/)).toEqual([
    expect.objectContaining({ isFollowUp: true, content: expect.stringContaining('Wagered 20') }),
  ]);
  expect(bea.listMessages(/The ball lands/)).toHaveLength(1);
});

test('the command is registered beside others, and the doctor names each step that is missing', async () => {
  const url = `${secondApi.url}/discord/interactions`;
  const env = { CROUPIER_DISCORD_CHANNELS: `${LOUNGE}:lounge` };
  const runDoctor = async (overrides = {}) => {
    const { findings, discordInteractions } = JSON.parse(
      (await casino.runCli(['doctor', '--json'], { env: { ...env, ...overrides } })).stdout,
    );
    expect(discordInteractions).toBe(url);
    expect(findings).toContainEqual(expect.objectContaining({ check: 'Interactions', status: 'ok' }));
    const { status, detail } = findings.find(({ check }) => check === 'Slash command');
    return `${status}: ${detail}`;
  };
  expect(await runDoctor()).toContain(`fail: Save ${url}`);
  discord.interactionsUrl = url;
  discord.commands.set('other', { name: 'other' });
  const [unregistered, refused] = await Promise.all([
    runDoctor(),
    casino.runCli(['discord', 'register'], { env: { CROUPIER_DISCORD_BOT_TOKEN: 'mistyped' } }),
  ]);
  expect(unregistered).toBe('fail: Run: croupier discord register');
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Check CROUPIER_DISCORD_BOT_TOKEN') });
  expect(await casino.runCli(['discord', 'register'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(url),
  });
  expect([...discord.commands.keys()]).toEqual(['other', 'casino']);
  expect(discord.commands.get('casino').integration_types).toEqual([0]);
  expect(await Promise.all([runDoctor(), runDoctor({ CROUPIER_DISCORD_CHANNELS: `${BROKEN}:wheel` })])).toEqual([
    expect.stringMatching(/^ok/),
    expect.stringContaining(`fail: The bot cannot see channel ${BROKEN}`),
  ]);
});
