import { randomUUID } from 'node:crypto';
import { constants } from 'node:os';
import { expect, test } from '@jest/globals';
import { spawn } from '@lydell/node-pty';
import { replaceHouseSeed } from '#clients/sdk';
import { Conversation } from '#clients/text';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import { waitUntil } from '../support/wait.js';

const casino = useSharedCasino();

async function openConversation(room = 'main', name = 'Ada') {
  const player = await casino.createGuest(name);
  const outputLines = [];
  const recordMessage = ({ lines }) => void outputLines.push(...lines);
  const conversation = new Conversation(player.client, room, {
    onNotification: recordMessage,
    onFault: (error) => outputLines.push(`FAULT ${error}`),
  });
  await conversation.open();
  const send = async (line, id = randomUUID(), seen?) => {
    const message = await conversation.handleCommand(line, id, seen);
    recordMessage(message);
    return { ...message, text: message.lines.join('\n') };
  };
  const formatBalanceLine = async () =>
    `Balance: ${(await player.getWallet()).available.toLocaleString('en-US')} chips.`;
  const waitForLine = (pattern) => waitUntil(() => outputLines.find((line) => pattern.test(line)));
  return {
    player,
    outputLines,
    send,
    formatBalanceLine,
    waitForLine,
    type: async (line, id?) => (await send(line, id)).text,
  };
}

const listSeats = (player) => player.request('{ myTables { id } }');

test('a flip is reported once, from its settlement, and a repeat stakes nothing', async () => {
  const { type, player, formatBalanceLine } = await openConversation();
  const text = await type(' FLIP  Heads 5', 'once');
  const won = (await player.getWallet()).available === 1005;
  const lines = won ? ['heads.', 'won, paid 10 (+5).'] : ['tails.', 'lost (-5).'];
  expect(text).toBe(`The coin shows ${lines[0]}\n5 chips on heads: ${lines[1]}\n${await formatBalanceLine()}`);
  expect(await type('flip heads 5', 'once')).toBe(text);
  expect(await type('stats')).toContain('coin: 1 round, staked 5');
});

test("the house's client seed is replaced before a stake once no round is open, and the player's never is", async () => {
  const room = await casino.createRoom({ coin: {}, slots: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 2_000 } } });
  const { type, player } = await openConversation(room);
  const getSeedPair = async () =>
    (await player.request('{ me { seedPair { clientSeed clientSeedByHouse } } }')).seedPair;
  const spin = await player.spin({ room });
  expect(await type('flip heads 5')).toContain('The coin shows');
  await player.waitForSettlement(spin);
  await type('flip heads 5');
  expect(await getSeedPair()).toMatchObject({ clientSeedByHouse: false });

  const other = await openConversation(room);
  const rotatingClient = {
    async request(query, variables) {
      if (query.includes('rotateSeed')) await other.player.rotate('chosen meanwhile');
      return other.player.client.request(query, variables);
    },
  };
  await replaceHouseSeed(rotatingClient, 'generated');
  await other.type('flip heads 5');
  const { items } = await other.player.request('{ bets { items { round { clientSeed } } } }');
  expect(items).toEqual([{ round: { clientSeed: 'chosen meanwhile' } }]);
});

test('a short break does not shorten a longer one', async () => {
  const { type } = await openConversation();
  const longBreak = await type('break 720');
  expect(longBreak).toContain('You are on a break until');
  expect(await type('break 1')).toBe(longBreak);
});

test('a paced round is announced with each position, the sums and the balance', async () => {
  const { type, waitForLine, outputLines, formatBalanceLine } = await openConversation(
    await casino.createRoom({ roulette: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 4_000 } } }),
  );
  for (const line of ['bet 10 red', 'bet 10 black', 'bet 7 split 20, 17']) await type(line);
  expect(await type('cancel')).toContain('7 chips on split 17 20: refunded.');
  const colour = /(\w+)\.$/.exec(await waitForLine(/^The ball lands/))[1];
  const formatPosition = (on) => `10 chips on ${on}: ${on === colour ? 'won, paid 20 (+10)' : 'lost (-10)'}.`;
  const sums = colour === 'green' ? '0, paid back 0, net -20' : '10, paid back 20, net 0';
  expect(outputLines.slice(-4)).toEqual([
    formatPosition('red'),
    formatPosition('black'),
    `Wagered 20, winning stakes ${sums}.`,
    await formatBalanceLine(),
  ]);
  expect(outputLines.filter((line) => line.includes('refunded'))).toHaveLength(1);
});

test('a stake out of reach gets the most that is possible, and a typo a hint', async () => {
  const { type } = await openConversation(
    await casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW, maxStake: 980 }, craps: {}, holdem: {} }),
  );
  expect(await type('bet 990 red')).toContain('The most you can stake is 980 chips.');
  await type('bet 970 17');
  for (const line of ['bet 31 red', "bet 50 don't pass"])
    expect(await type(line)).toContain('you can stake is 30 chips.');
  expect(await type('join holdem 40')).toContain('You cannot cover the smallest stake.');
  expect(await type('bet 5 blak')).toContain('Did you mean "black"?');
});

test.each([
  ['play blackjack 10', ['decline', 'stand'], /10 chips on hand: /],
  ['play video poker 5', ['hold none'], /5 chips on \w+: /],
  ['bet 5 pass', ['roll'], /5 chips on pass: /],
])('"%s" is played to its end from the choices on offer', async (start, moves, ending) => {
  const { send, outputLines, formatBalanceLine, type, player } = await openConversation();
  let message = await send(start);
  for (let move; (move = moves.find((one) => message.choices.includes(one)));) {
    message = await send(move, randomUUID(), message.seen);
  }
  expect(message.text).toContain(await formatBalanceLine());
  expect(await type('leave')).toContain('You leave');
  expect(outputLines.filter((line) => ending.test(line))).toHaveLength(1);
  expect(await listSeats(player)).toEqual([]);
});

test('a craps bet comes down, and a move that answers an old view is refused', async () => {
  const { send, type } = await openConversation();
  const { seen } = await send('bet 5 pass');
  expect(await type('cancel')).toContain('5 chips on pass: refunded.');
  await type('bet 5 pass');
  await type('roll');
  await type('bet 5 pass');
  expect((await send('roll', randomUUID(), seen)).text).toContain('The table has moved on');
});

test("two players see their own hold'em cards only, and receive the result", async () => {
  const room = await casino.createRoom({ holdem: { dealWindowMs: 300 } });
  const players = [await openConversation(room, 'Ada'), await openConversation(room, 'Bea')];
  for (const { type } of players) expect(await type('join holdem 100')).toContain('You sit down');
  for (const { waitForLine } of players) await waitForLine(/^You: \[/);
  const first = players.find(({ outputLines }) => outputLines.some((line) => /^You: .*to act/.test(line)));
  expect(await first.type('fold')).toContain('1 chip on pot: lost (-1).');
  await players.find((other) => other !== first).waitForLine(/on pot: won/);
  for (const { outputLines, type, player } of players) {
    expect(outputLines.join('\n')).not.toMatch(/^Seat.*\[/m);
    await type('leave');
    await waitUntil(async () => (await player.getWallet()).reserved === 0);
  }
});

test('the remaining commands are answered from the API', async () => {
  const item = { id: 'top-hat', kind: 'HAT', name: 'Tall Hat', price: 30, emoji: '🎩' };
  await (
    await casino.createOperator()
  ).request('mutation ($item: ShopItemInput!) { putShopItems(items: [$item], reason: "test") { __typename } }', {
    item,
  });
  const { type } = await openConversation();
  const responses = {
    help: 'bet CHIPS SELECTION',
    rules: 'holdem, 40 to 200 chips',
    'rules slots': '95.44%',
    'rules roulette': 'red returns 2x',
    'rules craps': 'place 6 7:6',
    'rules blackjack': '6 decks',
    'rules video poker': 'royal flush returns 800x',
    'join holdem': 'blinds of 1 and 2',
    shop: 'Tall Hat (hat): 30 chips',
    'buy tall hat': 'Balance: 970 chips.',
    'wear TALL hat': 'You put on Tall Hat.',
    'remove top-hat': 'You take off Tall Hat.',
    fairness: 'Commitment: ',
    'flip tails 1': 'The coin shows',
    rotate: 'Revealed server seed',
    receipt: '"serverSeed"',
    history: 'coin: 1 chip on tails',
    top: expect.stringMatching(/^1\. |Nobody is ranked/),
    cashier: 'no cashier',
    'deposit 5': 'cashier',
    hit: 'Start with "play blackjack 10"',
    'join blackjack': 'shared blackjack table',
    'play blackjack 4': 'The table moves on in',
    look: 'stake 4',
    cancel: '4 chips on hand: refunded.',
    'limit 50': 'limit is 50 chips',
    'break 24': 'on a break until',
  };
  for (const [line, response] of Object.entries(responses)) {
    expect([line, await type(line)]).toEqual([
      line,
      typeof response === 'string' ? expect.stringContaining(response) : response,
    ]);
  }
});

test('piped input gives plain lines, waits for results, and sanitizes names', async () => {
  const room = await casino.createRoom({ slots: { pace: SHORT_WINDOWS } }, {});
  await casino.sql('UPDATE players SET name = $2 WHERE id = $1', (await casino.createGuest()).id, 'Eve\u001b[2J\u202e');
  const { stdout, exitCode } = await casino.runCli(['play', '--room', room], {
    input: '\ufeffBALANCE\r\n\r\nplya slots 10\r\nplay slots 10',
    env: { CROUPIER_TOKEN: casino.players.at(-1).token },
  });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Welcome, Eve[^]*Did you mean "play"[^]*The reels show[^]*Balance: /);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

function spawnTerminal({ token }, room) {
  const args = ['dist/apps/cli/src/main.js', 'play', '--url', casino.api.url, '--room', room];
  const pty = spawn(process.execPath, args, { cols: 200, env: { ...process.env, CROUPIER_TOKEN: token } });
  let screen = '';
  let isRunning = true;
  pty.onData((chunk) => (screen += chunk));
  const ended = new Promise((resolve) => pty.onExit(resolve)).finally(() => (isRunning = false));
  const waitForOutput = (pattern, from = 0) => waitUntil(() => pattern.exec(screen.slice(from)));
  const type = (line, pattern) => {
    pty.write(`${line}\r`);
    return waitForOutput(pattern, screen.length);
  };
  return { pty, ended, waitForOutput, type, kill: () => isRunning && pty.kill('SIGKILL') };
}

const expectNoOpenStakes = (player) =>
  waitUntil(async () => (await player.getWallet()).reserved === 0 && (await listSeats(player)).length === 0);

test('a terminal counts down, tumbles dice, shows cards and sanitizes the names of others', async () => {
  const room = await casino.createRoom({
    slots: { pace: SHORT_WINDOWS },
    craps: {},
    holdem: { dealWindowMs: 3_600_000 },
  });
  const [player, eve] = [await casino.createGuest(), await openConversation(room)];
  await casino.sql('UPDATE players SET name = $2 WHERE id = $1', eve.player.id, 'Eve\u001b]0;x\u0007\u009b2J');
  await eve.type('join holdem 100');
  const { pty, waitForOutput, type, ended, kill } = spawnTerminal(player, room);
  try {
    await waitForOutput(/On offer[^]*slots, 1 to \d+ chips/);
    await type('play slost 10', /Did you mean "slots"\?[^]*> /);
    await type('play slots 10', /The reels show[^]*Balance: /);
    await type('bet 5 pass', /highest stake[^]*Next: roll/);
    await type('roll', /( *[⚀-⚅] [⚀-⚅][^⚀-⚅]+){8}Roll 1: /);
    await type('join holdem 100', /Eve\ufffd\]0;x\ufffd\ufffd2J/);
    const [, first] = await waitForOutput(/\[(\d{4}) s\] > /);
    await waitForOutput(new RegExp(`\\[(?!${first})\\d{4} s\\] > `));
    pty.write('QUIT\r');
    expect(await ended).toMatchObject({ exitCode: 0 });
  } finally {
    kill();
  }
  await expectNoOpenStakes(player);
});

test('no way out of a terminal leaves a stake behind', async () => {
  const exits = {
    'Ctrl-C twice': (pty) => pty.write('\u0003\u0003'),
    'Ctrl-D': (pty) => pty.write('\u0004'),
    SIGTERM: (pty) => pty.kill('SIGTERM'),
    'a closed window': (pty) => pty.destroy(),
  };
  await Promise.all(
    Object.values(exits).map(async (exit) => {
      const player = await casino.createGuest();
      const { pty, waitForOutput, type, ended, kill } = spawnTerminal(player, 'main');
      try {
        await waitForOutput(/On offer/);
        await type('bet 5 pass', /Next: roll/);
        await type('play video poker 5', /1:\[\w+[♠♥♦♣]\]/);
        expect((await player.getWallet()).reserved).toBe(10);
        exit(pty);
        expect([0, constants.signals.SIGHUP]).toContain((await ended).signal);
      } finally {
        kill();
      }
      await expectNoOpenStakes(player);
    }),
  );
});

test('a receipt survives the screen, whatever its seed holds', async () => {
  const { player, type } = await openConversation();
  await player.rotate('two  spaces, `é` and \u202e');
  const { id } = await player.flip();
  const { stdout } = await casino.runCli(['play'], { input: 'receipt\n', env: { CROUPIER_TOKEN: player.token } });
  expect(JSON.parse(/^\{.*/m.exec(stdout)[0])).toEqual(await player.getReceipt(id));
  expect(await type('receipt')).not.toContain('`');
});

test('Discord has no endpoint until it is set up', async () => {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"type":1}' };
  expect((await fetch(`${casino.api.url}/discord/interactions`, request)).status).toBe(404);
  const { exitCode, stderr } = await casino.runCli(['discord', 'register']);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('Set CROUPIER_DISCORD_PUBLIC_KEY')]);
});
