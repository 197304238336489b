import { describe, expect, it } from '@jest/globals';
import { useCasino } from './support/casino.js';
import { REFUSAL_FRAGMENT } from './support/player.js';
import { openSocket } from './support/socket.js';

// An empty setting takes its default.
const casino = useCasino({ env: { CROUPIER_MIN_WINDOW_MS: '' }, worker: false });

const PUBLISH = `mutation ($input: PublishRulesInput!) { publishRules(input: $input) { ... on Room { rules } ${REFUSAL_FRAGMENT} } }`;
const REASON = ['--reason', 'Test'];

const expectRefusal = (response, message) =>
  expect(response).toMatchObject({ code: 'INVALID_INPUT', message: expect.stringContaining(message) });

describe('the API', () => {
  it('converts durations, and refuses a window below the minimum', async () => {
    const [operator, room] = [await casino.createOperator('durations'), await casino.createRoom({})];
    const publish = (games) => operator.request(PUBLISH, { input: { room, reason: 'Test', rules: { games } } });
    const { rules } = await publish({
      slots: { pace: { bettingWindowMs: '4s', resultWindowMs: 1_000, renewalWindowMs: '1s' } },
    });
    expect(rules.games.slots.pace).toMatchObject({
      bettingWindowMs: 4_000,
      resultWindowMs: 1_000,
      renewalWindowMs: 1_000,
    });
    expectRefusal(await publish({ roulette: { pace: { bettingWindowMs: 45 } } }), 'write 45s');
    expectRefusal(await publish({ holdem: { turnTimeoutMs: 30 } }), 'holdem.turnTimeoutMs: must be at least 1000 ms');
  });

  it('refuses 10.000 in a document, in JSON variables and on a socket', async () => {
    const [operator, room] = [await casino.createOperator('numbers'), await casino.createRoom({})];
    const literalRules = 'reason: "Test", rules: { games: { coin: { maxStake: 10.000 } } }';
    for (const field of [
      `publishRules(input: { room: "${room}", ${literalRules} })`,
      `createRoom(input: { room: "new", name: "New", ${literalRules} })`,
      'putShopItems(reason: "Test", items: [{ id: "cap", kind: HAT, name: "Cap", price: 10.000, emoji: "🧢", onSale: true }])',
    ])
      expectRefusal(await operator.request(`mutation { ${field} { ${REFUSAL_FRAGMENT} } }`), 'write 10000 or 10');

    const createPayload = (literal) => ({
      query: PUBLISH,
      // The reason has the same characters in a string, where they are not a number.
      variables: {
        input: { room, reason: 'Was: 5.000, now', rules: { games: { coin: { maxStake: JSON.rawJSON(literal) } } } },
      },
    });
    const post = async (literal) => {
      const headers = { 'content-type': 'application/json', authorization: `Bearer ${operator.token}` };
      const body = JSON.stringify(createPayload(literal));
      return (await (await fetch(`${casino.api.url}/graphql`, { method: 'POST', headers, body })).json()).data
        .publishRules;
    };
    expectRefusal(await post('10.000'), '10.000 is ambiguous');
    expect((await post('10.0')).rules.games.coin.maxStake).toBe(10);

    const socket = await openSocket(casino.api, { token: operator.token });
    const { query, variables } = createPayload('10.000');
    expectRefusal((await socket.request(query, variables)).data.publishRules, '10.000 is ambiguous');
    socket.close();
  });
});

describe('the command line', () => {
  it('publishes durations, and refuses short windows and ambiguous numbers', async () => {
    const room = await casino.createRoom({});
    const publish = (input, ...flags) =>
      casino.runCli(['rules', 'publish', '-', '--room', room, ...REASON, ...flags], { input });
    const results = await Promise.all([
      publish('games: { craps: { bettingWindowMs: 45 } }'),
      publish('games: { coin: { maxStake: 10.000 } }'),
      publish('games: {}', '--replaces', '1.000'),
      casino.runCli(['shop', 'put', '-', ...REASON], {
        input: '- { id: cap, kind: hat, name: Cap, price: 50.000, emoji: 🧢 }',
      }),
      publish('games: { craps: { bettingWindowMs: 45s } }'),
    ]);
    expect(results).toMatchObject([
      ...['write 45s', 'write 10000 or 10', 'digits only', 'write 50000 or 50'].map((message) => ({
        exitCode: 1,
        stderr: expect.stringContaining(message),
      })),
      { exitCode: 0 },
    ]);
    const stored = await casino.sql('SELECT rules FROM room_rules WHERE room_id = $1 AND version > 1', room);
    expect(stored).toMatchObject([{ rules: { games: { craps: { bettingWindowMs: 45_000 } } } }]);
  });

  it('loads stored rules with a short window, and switches their games', async () => {
    const room = await casino.createRoom({ craps: { bettingWindowMs: 45 } });
    expect(await (await casino.createGuest()).flip({ room })).toHaveProperty('returned');
    expect(await casino.runCli(['rooms', 'switch', room, 'craps', 'off', ...REASON])).toMatchObject({ exitCode: 0 });
  });

  it('play refuses an oversized piped line, and reads the next one', async () => {
    const { stdout, exitCode } = await casino.runCli(['play', '--room', await casino.createRoom({})], {
      input: `${'x'.repeat(5_000_000)}\r\nquit\r\nhelp\r\n`,
    });
    expect(stdout.match(/at most 200 characters/g)).toHaveLength(1);
    expect(stdout).not.toContain('this list');
    expect(exitCode).toBe(0);
  });
});
