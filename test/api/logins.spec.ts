import { beforeAll, describe, expect, test } from '@jest/globals';
import { REFUSAL_FRAGMENT } from '../support/player.js';
import { openSocket } from '../support/socket.js';
import { runConcurrently } from '../support/wait.js';
import { useApiCasino } from './casino.fixture.js';

const casino = useApiCasino();

let secondApi;
let operator;
beforeAll(async () => {
  secondApi = await casino.startApi({ CROUPIER_LOGIN_SECONDS: '600' });
  operator = await casino.createOperator();
});

const FORBIDDEN = 4403;
const expectLockedOut = (caller) => expect(caller.getWallet()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
const openSockets = ({ token }) => Promise.all([casino.api, secondApi].map((api) => openSocket(api, { token })));
const waitForCloseCodes = (sockets) => Promise.all(sockets.map(({ closed }) => closed));
const listOperatorActions = (id) =>
  casino.sql('SELECT operator, action, reason FROM operator_actions WHERE subject = $1 ORDER BY id', id);
const mutateAccount = (mutation, id, reason = 'a reason') =>
  operator.request(
    `mutation { ${mutation}(player: "${id}", reason: "${reason}") { ... on Account { suspended } ${REFUSAL_FRAGMENT} } }`,
  );
const signInPlayer = (integration, externalId, name = 'Bea') =>
  integration.request(
    `mutation ($externalId: String!, $name: String!) { signInPlayer(externalId: $externalId, name: $name) { ${REFUSAL_FRAGMENT} } }`,
    { externalId, name },
  );

describe('a login', () => {
  test("that logs out loses its sockets in every process, and the player's other login keeps its own", async () => {
    const account = { integration: await casino.createIntegration(), externalId: 'one' };
    const [leaving, staying] = await runConcurrently(2, () => casino.createMember('Bea', account));
    const [ended, kept] = [await openSockets(leaving), await openSockets(staying)];

    expect(await leaving.request('mutation { logOut }')).toBe(true);
    expect(await waitForCloseCodes(ended)).toEqual([FORBIDDEN, FORBIDDEN]);
    await expectLockedOut(leaving);
    expect(await leaving.request('mutation { logOut }')).toBe(false);
    for (const socket of kept) expect((await socket.request('{ me { id } }')).data.me.id).toBe(leaving.id);
  });

  test('expires, which closes its sockets', async () => {
    const login = await casino
      .createClient(undefined, secondApi)
      .request('mutation { signInAsGuest(name: "Eve") { ... on Login { token expiresAt } } }');
    const [{ lifetime }] = await casino.sql(
      'SELECT extract(epoch FROM $1::timestamptz - now())::int AS lifetime',
      login.expiresAt,
    );
    expect(lifetime).toBeGreaterThan(500);
    expect(lifetime).toBeLessThanOrEqual(600);

    const sockets = await openSockets(login);
    const [{ expires_at: expiresAt }] = await casino.sql(
      "UPDATE logins SET expires_at = now() + interval '2 s' WHERE expires_at < now() + interval '1 h' RETURNING expires_at",
    );
    expect(await waitForCloseCodes(sockets)).toEqual([FORBIDDEN, FORBIDDEN]);
    expect(Date.now()).toBeGreaterThanOrEqual(expiresAt.getTime());
    await expectLockedOut(casino.createClient(login.token));

    await casino.createGuest();
    expect(await casino.sql('SELECT FROM logins WHERE expires_at < now()')).toEqual([]);
  });

  test('loses its sockets even if no notification arrives', async () => {
    const player = await casino.createGuest();
    const sockets = await openSockets(player);
    await casino.sql('DELETE FROM logins WHERE player_id = $1', player.id);
    expect(await waitForCloseCodes(sockets)).toEqual([FORBIDDEN, FORBIDDEN]);
  });
});

describe('a bet with a login that worked a moment ago', () => {
  const bets = [
    (player) => player.flip(),
    (player) => player.spin(),
    (player) => player.roulette({ room: 'express' }),
    (player) => player.rouletteBets({ bets: [{ selection: 'red', stake: 10 }] }),
  ];
  const invalidations = {
    'logging out': (player) => player.request('mutation { logOut }'),
    'a suspension': ({ id }) => mutateAccount('suspendPlayer', id),
    expiry: ({ id }) => casino.sql('UPDATE logins SET expires_at = now() WHERE player_id = $1', id),
    "its key's revocation": ({ id }) =>
      casino.sql(
        'UPDATE api_keys SET revoked_at = now() WHERE id = (SELECT key_id FROM logins WHERE player_id = $1)',
        id,
      ),
  };

  test.each(Object.keys(invalidations))(
    'is refused after %s, in every process, and affects no other bet',
    async (invalidation) => {
      const bystander = await casino.createGuest();
      for (const bet of bets) {
        const player = await casino.createMember('Bea');
        await operator.request(
          `mutation { adjustBalance(input: { player: "${player.id}", chips: 100, reason: "r", requestId: "${player.id}" }) { __typename } }`,
        );
        const callers = [player, casino.createClient(player.token, secondApi)];
        for (const caller of callers) expect(await caller.flip()).toMatchObject({ stake: 10 });
        await invalidations[invalidation](player);

        const [bystanderBet] = await Promise.all([
          bystander.flip(),
          ...callers.map((caller) => expect(bet(caller)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })),
        ]);
        expect(bystanderBet).toMatchObject({ stake: 10 });
        expect(await casino.sql('SELECT FROM bets WHERE player_id = $1', player.id)).toHaveLength(callers.length);
      }
    },
  );

  test('does not receive the result of its earlier request', async () => {
    const player = await casino.createGuest();
    const { requestId } = await player.flip();
    await player.request('mutation { logOut }');
    await expect(player.flip({ requestId })).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  });
});

describe('a suspension', () => {
  test('ends logins and sockets, bars new ones until it is lifted, and is recorded', async () => {
    const integration = await casino.createIntegration();
    const player = await casino.createMember('Bea', { integration });
    const sockets = await openSockets(player);

    expect(await mutateAccount('suspendPlayer', player.id, 'rude')).toEqual({ suspended: true });
    expect(await waitForCloseCodes(sockets)).toEqual([FORBIDDEN, FORBIDDEN]);
    expect(await signInPlayer(integration, player.externalId)).toMatchObject({ code: 'SUSPENDED' });

    expect(await mutateAccount('reinstatePlayer', player.id, 'sorry')).toEqual({ suspended: false });
    await expectLockedOut(player);
    expect((await casino.createMember('Bea', { integration, externalId: player.externalId })).id).toBe(player.id);
    expect(await listOperatorActions(player.id)).toEqual([
      { operator: 'olga', action: 'suspend player', reason: 'rude' },
      { operator: 'olga', action: 'reinstate player', reason: 'sorry' },
    ]);
  });

  test('gives a reinstated guest the account back', async () => {
    const guest = await casino.createGuest();
    await mutateAccount('suspendPlayer', guest.id);
    await expectLockedOut(guest);
    const openedWhileSuspended = await openSocket(casino.api, guest);
    await mutateAccount('reinstatePlayer', guest.id);
    expect((await openedWhileSuspended.request('{ me { id } }')).errors[0].extensions.code).toBe('UNAUTHENTICATED');
    expect(await guest.getWallet()).toEqual({ available: 1_000, reserved: 0 });
  });

  test('needs a player and a reason', async () => {
    const { id } = await casino.createGuest();
    expect(await mutateAccount('suspendPlayer', 'nobody')).toMatchObject({ code: 'NOT_FOUND' });
    expect(await mutateAccount('suspendPlayer', id, ' ')).toMatchObject({ code: 'INVALID_INPUT' });
    expect(await operator.request(`{ account(player: "${id}") { suspended } }`)).toEqual({ suspended: false });
  });
});

describe('an integration', () => {
  test('has players of its own, who start with nothing', async () => {
    const [first, other] = await runConcurrently(2, () => casino.createMember('Bea', { externalId: 'same' }));
    expect(first.id).not.toBe(other.id);
    expect(await first.getWallet()).toEqual({ available: 0, reserved: 0 });
  });

  test.each([
    ['', 'Bea'],
    ['x'.repeat(129), 'Bea'],
    ['a\0', 'Bea'],
    ['id', ' '],
  ])('is refused the id %j with the name %j', async (externalId, name) => {
    expect(await signInPlayer(await casino.createIntegration(), externalId, name)).toMatchObject({
      code: 'INVALID_INPUT',
    });
  });

  test('loses its logins with its key, and keeps its players under a new key of the same name', async () => {
    const createKey = (name) =>
      operator.request(
        `mutation { createKey(kind: INTEGRATION, name: "${name}", reason: "for the bot") { ... on NewKey { secret key { id } } } }`,
      );
    const { secret, key } = await createKey('dice-bot');
    const integration = casino.createClient(secret);
    const player = await casino.createMember('Bea', { integration });
    const sockets = [...(await openSockets(player)), ...(await openSockets(integration))];

    await operator.request(`mutation { revokeKey(id: "${key.id}", reason: "leaked") { __typename } }`);
    expect(await waitForCloseCodes(sockets)).toEqual(Array(4).fill(FORBIDDEN));
    await expectLockedOut(player);
    await expect(signInPlayer(integration, 'any')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    expect((await listOperatorActions(key.id)).map(({ action }) => action)).toEqual(['create key', 'revoke key']);

    const replacement = casino.createClient((await createKey(' Dice-Bot')).secret);
    expect((await casino.createMember('Bea', { integration: replacement, externalId: player.externalId })).id).toBe(
      player.id,
    );
  });
});

test('`croupier keys` makes, lists and revokes a key, whose secret is stored nowhere', async () => {
  const { stdout: secret } = await casino.runCli(['keys', 'create', 'Operator', 'first']);
  const keyClient = casino.createClient(secret);
  const { id } = (await keyClient.request('{ keys { id name } }')).find(({ name }) => name === 'first');
  expect((await casino.runCli(['keys', 'list'])).stdout).toMatch(new RegExp(`${id} +OPERATOR +first`));
  expect(JSON.stringify(await casino.sql('SELECT * FROM api_keys'))).not.toContain(secret.split('.')[1]);

  expect((await casino.runCli(['keys', 'revoke', id])).exitCode).toBe(0);
  await expect(keyClient.request('{ keys { id } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await casino.runCli(['keys', 'create', 'king', 'x'])).toMatchObject({
    exitCode: 1,
    stderr: 'croupier: kind: must be operator or integration',
  });
});
