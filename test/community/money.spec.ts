import { describe, expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import { runConcurrently } from '../support/wait.js';

const INITIAL_WALLET = { available: 1_000, reserved: 0 };

const casino = useSharedCasino();

describe('with two API processes', () => {
  let secondApi;
  async function createClientPerApi() {
    secondApi ??= await casino.startApi();
    const player = await casino.createGuest();
    return [player, casino.createClient(player.token, secondApi)];
  }

  it('never overdraws a wallet under 200 simultaneous bets', async () => {
    const rooms = await runConcurrently(2, () => casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } }));
    const clients = await createClientPerApi();
    const responses = await runConcurrently(200, (n) =>
      clients[n % 2].roulette({ room: rooms[(n >> 1) % 2], stake: 30 }),
    );

    expect(responses.filter(({ status }) => status === 'OPEN')).toHaveLength(33);
    expect(responses.filter(({ code }) => code === 'INSUFFICIENT_CHIPS')).toHaveLength(167);
    expect(await clients[0].getWallet()).toEqual({ available: 10, reserved: 990 });
  });

  it.each(['flip', 'spin', 'roulette'])('makes one bet of 50 simultaneous copies of a %s', async (method) => {
    const room = await casino.createRoom({
      coin: {},
      slots: { pace: LONG_BETTING_WINDOW },
      roulette: { pace: LONG_BETTING_WINDOW },
    });
    const clients = await createClientPerApi();
    const responses = await runConcurrently(50, (n) => clients[n % 2][method]({ room, requestId: 'once' }));

    expect(responses).toEqual(Array(50).fill(responses[0]));
    expect((await clients[0].request('{ bets { items { id } } }')).items).toEqual([{ id: responses[0].id }]);
  });

  it('gives each instant bet of one player its own nonce, and pays each once', async () => {
    const clients = await createClientPerApi();
    const bets = await runConcurrently(200, (n) => clients[n % 2].flip({ stake: 1 }));

    expect(bets.map(({ round }) => round.nonce).sort((a, b) => a - b)).toEqual([...Array(200).keys()]);
    const returned = bets.reduce((sum, bet) => sum + bet.returned, 0);
    expect(await clients[0].getWallet()).toEqual({ available: 800 + returned, reserved: 0 });
  });
});

describe('a request id', () => {
  it('comes before every other rule, even after the round has closed and the game is off', async () => {
    const room = await casino.createRoom({ roulette: { pace: SHORT_WINDOWS } });
    const player = await casino.createGuest();
    const request = { room, requestId: 'a', selection: 'split 17 20' };
    const settled = await player.waitForSettlement(await player.roulette(request));
    const wallet = await player.getWallet();
    await casino.createRoom({}, { id: room });

    expect(await player.roulette({ ...request, selection: 'SPLIT 20, 17' })).toEqual(settled);
    for (const change of [
      { stake: 11 },
      { stake: 0 },
      { selection: 'blue' },
      { room: 'nowhere' },
      { clientSeed: 'x' },
    ]) {
      expect(await player.roulette({ ...request, ...change })).toMatchObject({ code: 'REQUEST_ID_REUSED' });
    }
    expect(await player.flip({ requestId: 'a' })).toMatchObject({ code: 'REQUEST_ID_REUSED' });
    expect(await player.cancel({ requestId: 'a' })).toMatchObject({ code: 'REQUEST_ID_REUSED' });
    expect(await player.getWallet()).toEqual(wallet);
  });

  it('belongs to one player, stays free after a refusal, and finds its bet', async () => {
    const [ada, ben] = await runConcurrently(2, () => casino.createGuest());
    const requestId = `"{it's}, \\ NULL 🎲`;
    const findBets = (player) =>
      player.request('query ($id: ID!) { betsByRequest(requestId: $id) { bets { id requestId } } }', {
        id: requestId,
      });
    expect(await ada.flip({ requestId, stake: 101 })).toMatchObject({ code: 'STAKE_OUT_OF_RANGE' });
    expect(await findBets(ada)).toBeNull();

    const [adaBet, benBet] = [await ada.flip({ requestId }), await ben.flip({ requestId })];
    expect(adaBet.id).not.toBe(benBet.id);
    expect(await findBets(ada)).toEqual({ bets: [{ id: adaBet.id, requestId }] });
  });
});

describe('bad input', () => {
  it.each([
    [{ stake: 0 }, 'STAKE_OUT_OF_RANGE', 'from 1 to 100, not 0'],
    [{ stake: 2 ** 53 - 1 }, 'STAKE_OUT_OF_RANGE', 'from 1 to 100'],
    [{ room: 'attic' }, 'UNKNOWN_ROOM', '"attic"'],
    [{ room: 'a\tb' }, 'UNKNOWN_ROOM', 'no room'],
    [{ selection: 'split 3 4' }, 'INVALID_SELECTION', '"split 3 4"'],
    [{ selection: '🎲' }, 'INVALID_SELECTION', 'layout'],
    [{ requestId: '' }, 'INVALID_INPUT', 'requestId: must not be empty'],
    [{ requestId: 'x'.repeat(129) }, 'INVALID_INPUT', 'at most 128'],
    [{ requestId: 'a\0' }, 'INVALID_INPUT', 'control characters'],
    [{ clientSeed: '\ud800' }, 'INVALID_INPUT', 'clientSeed'],
  ])('%j is refused with its cause', async (input, code, cause) => {
    const player = await casino.createGuest();
    expect(await player.roulette(input)).toMatchObject({ code, message: expect.stringContaining(cause) });
    expect(await player.getWallet()).toEqual(INITIAL_WALLET);
  });

  it.each([-100, 0.5, 2 ** 53, '10'])('a stake of %j is not even chips', async (stake) => {
    const player = await casino.createGuest();
    await expect(player.spin({ stake })).rejects.toThrow('Chips must be a whole number from 0 to 9007199254740991');
    const literal = `mutation { spinSlots(input: { stake: ${JSON.stringify(stake)}, requestId: "a" }) { __typename } }`;
    await expect(player.request(literal)).rejects.toThrow('Chips must be a whole number');
    expect(await player.getWallet()).toEqual(INITIAL_WALLET);
  });

  it('says how many chips there are when there are too few', async () => {
    const room = await casino.createRoom({ coin: { maxStake: 5_000 } });
    const response = await (await casino.createGuest()).flip({ room, stake: 1_001 });
    expect(response).toMatchObject({ code: 'INSUFFICIENT_CHIPS', message: expect.stringContaining('1000 available') });
  });

  it('means no play in a room whose stored rules are invalid', async () => {
    const room = await casino.createRoom({ coin: {} });
    await casino.sql(`INSERT INTO room_rules VALUES ($1, 2, '{"games": {"coin": {"maxStake": -1}}}')`, room);
    await casino.sql('UPDATE rooms SET rules_version = 2 WHERE id = $1', room);
    const response = await (await casino.createGuest()).flip({ room });
    await casino.sql('UPDATE rooms SET rules_version = 1 WHERE id = $1', room);
    expect(response).toMatchObject({ code: 'GAME_UNAVAILABLE', message: expect.stringContaining('maxStake') });
  });
});

it.each([
  'UPDATE ledger_entries SET available = 0',
  'DELETE FROM ledger_entries',
  'TRUNCATE ledger_entries',
  `UPDATE bets SET returned = 1 WHERE status <> 'OPEN'`,
  `UPDATE rounds SET outcome = '{}' WHERE outcome IS NOT NULL`,
  `UPDATE room_rules SET rules = '{}'`,
])('has the database itself refuse: %s', async (statement) => {
  await (await casino.createGuest()).flip();
  await expect(casino.sql(statement)).rejects.toThrow(/is not allowed/);
});

it('pages the ledger and the bets, newest first, with nothing missed or repeated', async () => {
  const player = await casino.createGuest();
  const placed = [];
  for (let count = 0; count < 5; count++) placed.unshift(await player.flip());
  async function readAll(field, fields) {
    const items = [];
    let page = { next: null };
    do {
      page = await player.request(
        `query ($after: String) { ${field}(first: 2, after: $after) { items { ${fields} } next } }`,
        { after: page.next },
      );
      items.push(...page.items);
    } while (page.next);
    return items;
  }

  expect(await readAll('bets', 'id')).toEqual(placed.map(({ id }) => ({ id })));
  const ledger = await readAll('ledger', 'kind subject availableDelta reservedDelta');
  expect(ledger).toEqual([
    ...placed.map(({ id, returned }) => ({
      kind: 'INSTANT_BET',
      subject: id,
      availableDelta: returned - 10,
      reservedDelta: 0,
    })),
    { kind: 'GRANT', subject: player.id, availableDelta: 1_000, reservedDelta: 0 },
  ]);
  await expect(player.request('{ ledger(first: 101) { next } }')).rejects.toThrow('1 to 100 items');
  await expect(player.request('{ bets(after: "x") { next } }')).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});
