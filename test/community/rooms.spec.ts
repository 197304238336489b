import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import { DAY_MS, enterRoom, leaveRoom } from '../support/community.js';
import { REFUSAL_FRAGMENT } from '../support/player.js';
import { TestSeat } from '../support/tables.js';
import { runConcurrently } from '../support/wait.js';

const casino = useSharedCasino();

const ROOM_FIELDS = '... on Room { id name rulesVersion games rules }';
const defineMutation = (name, type, fields) => (caller, input) =>
  caller.request(`mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} ${REFUSAL_FRAGMENT} } }`, {
    input: { reason: 'Asked for', ...input },
  });
const createRoom = defineMutation('createRoom', 'CreateRoomInput', ROOM_FIELDS);
const publish = defineMutation('publishRules', 'PublishRulesInput', ROOM_FIELDS);
const switchGame = defineMutation('switchGame', 'SwitchGameInput', ROOM_FIELDS);
const setAdmin = defineMutation('setRoomAdmin', 'SetRoomAdminInput', '... on RoomAdmins { admins { id } }');
const listOperatorActions = (room) =>
  casino.sql('SELECT operator, action, reason FROM operator_actions WHERE subject LIKE $1 ORDER BY id', `${room}%`);

describe('operators', () => {
  it('create a room once, with a coin flip by default', async () => {
    const operator = await casino.createOperator();
    const responses = await runConcurrently(4, () =>
      createRoom(operator, { room: 'lounge', name: 'The lounge', rules: {} }),
    );
    expect(responses.filter(({ id }) => id)).toMatchObject([{ rulesVersion: 1, games: ['coin'] }]);
    expect(responses.filter(({ code }) => code === 'RULES_CHANGED')).toHaveLength(3);
    expect(await (await casino.createGuest()).flip({ room: 'lounge' })).toHaveProperty('id');
    expect(await listOperatorActions('lounge')).toEqual([
      { operator: 'olga', action: 'publish rules', reason: 'Asked for' },
    ]);
  });

  it('publish versions, and never overwrite one that they did not expect', async () => {
    const operator = await casino.createOperator();
    const room = await casino.createRoom({});
    const rules = { games: { coin: { maxStake: 5 } } };
    const responses = await runConcurrently(3, () => publish(operator, { room, rules, expectedVersion: 1 }));
    expect(responses.map(({ code, rulesVersion }) => code ?? rulesVersion).sort()).toEqual([
      2,
      'RULES_CHANGED',
      'RULES_CHANGED',
    ]);
    expect(await (await casino.createGuest()).flip({ room, stake: 6 })).toMatchObject({ code: 'STAKE_OUT_OF_RANGE' });

    const published = responses.find(({ id }) => id).rules;
    expect(await publish(operator, { room, rules: published, name: 'New' })).toMatchObject({
      name: 'New',
      rules: published,
    });
    expect(await publish(operator, { room: 'nowhere', name: 'Typo', rules })).toMatchObject({ code: 'UNKNOWN_ROOM' });
  });

  it.each([
    [{ entryGrant: { chips: 21 } }, 'entryGrant.chips'],
    [{ entryGrant: { chips: 0 } }, 'entryGrant.chips'],
    [{ entryGrant: { cooldownMs: DAY_MS - 1 } }, 'entryGrant.cooldownMs'],
    [{ misterGreen: { cooldownMs: 366 * DAY_MS } }, 'misterGreen.cooldownMs'],
    [{ locations: { slots: [] } }, 'locations.slots'],
    [{ locations: { bingo: ['hall'] } }, 'bingo'],
    [{ switchedOff: ['bingo'] }, 'switchedOff[0]'],
    ['rules', 'rules'],
  ])('get the path of the error in %j', async (rules, path) => {
    const response = await publish(await casino.createOperator(), { room: 'main', rules });
    expect(response).toMatchObject({ code: 'INVALID_INPUT', message: expect.stringContaining(path) });
  });

  it('change nothing without a reason', async () => {
    const room = await casino.createRoom({});
    const response = await switchGame(await casino.createOperator(), { room, game: 'coin', on: false, reason: ' ' });
    expect(response).toMatchObject({ code: 'INVALID_INPUT' });
    expect(await (await casino.createGuest()).flip({ room })).toMatchObject({ round: { rulesVersion: 1 } });
  });

  it('switch a game off, which lets its round finish and keeps its settings', async () => {
    const [operator, player] = [await casino.createOperator(), await casino.createGuest()];
    const room = await casino.createRoom({
      slots: { maxStake: 7, pace: { ...SHORT_WINDOWS, bettingWindowMs: 1_000 } },
    });
    const spin = await player.spin({ room, stake: 7 });
    expect(await switchGame(operator, { room, game: 'slots', on: false })).toMatchObject({ games: ['coin'] });
    expect(await (await casino.createGuest()).spin({ room, stake: 7 })).toMatchObject({ code: 'GAME_UNAVAILABLE' });
    expect((await player.waitForSettlement(spin)).round.status).toBe('SETTLED');

    const { rules, rulesVersion } = await switchGame(operator, { room, game: 'slots', on: true });
    expect(rules.games.slots.maxStake).toBe(7);
    expect(await switchGame(operator, { room, game: 'slots', on: true })).toMatchObject({ rulesVersion });
  });

  it('lose no switch when several are changed concurrently', async () => {
    const operator = await casino.createOperator();
    const room = await casino.createRoom({});
    await Promise.all(
      ['slots', 'roulette', 'coin'].map((game) => switchGame(operator, { room, game, on: game !== 'coin' })),
    );
    const { games } = await operator.request('query ($room: ID!) { room(id: $room) { games } }', { room });
    expect(games).toEqual(['slots', 'roulette']);
    expect(await (await casino.createGuest()).roulette({ room })).toMatchObject({ status: 'OPEN' });
  });
});

describe('a room admin', () => {
  async function appointAdmin(rules?) {
    const [operator, admin, room] = await Promise.all([
      casino.createOperator(),
      casino.createMember(),
      casino.createRoom({}, rules),
    ]);
    expect(await setAdmin(operator, { room, player: admin.id, admin: true })).toEqual({ admins: [{ id: admin.id }] });
    return { operator, admin, room };
  }

  it('runs one room, for as long as they are its admin', async () => {
    const { operator, admin, room } = await appointAdmin();
    const secondAdmin = await casino.createMember();
    expect(await admin.request('{ me { adminOf } }')).toEqual({ adminOf: [room] });
    expect(await switchGame(admin, { room, game: 'slots', on: true })).toMatchObject({ rulesVersion: 2 });
    expect(await publish(secondAdmin, { room, rules: {} })).toMatchObject({ code: 'NOT_ALLOWED' });
    await expect(
      secondAdmin.request('query ($room: ID!) { roomAdmins(room: $room) { id } }', { room }),
    ).rejects.toMatchObject({
      code: 'NOT_ALLOWED',
    });
    expect((await setAdmin(admin, { room, player: secondAdmin.id, admin: true })).admins).toHaveLength(2);
    expect(await publish(secondAdmin, { room, rules: {} })).toMatchObject({ rulesVersion: 3 });
    expect(await listOperatorActions(room)).toContainEqual({
      operator: `admin:${admin.id}`,
      action: 'switch slots on',
      reason: 'Asked for',
    });

    expect(await publish(admin, { room: 'main', rules: {} })).toMatchObject({ code: 'NOT_ALLOWED' });
    expect(await setAdmin(admin, { room: 'main', player: admin.id, admin: true })).toMatchObject({
      code: 'NOT_ALLOWED',
    });
    await expect(createRoom(admin, { room: 'mine', name: 'Mine', rules: {} })).rejects.toMatchObject({
      code: 'FORBIDDEN',
    });
    await setAdmin(operator, { room, player: admin.id, admin: false });
    expect(await switchGame(admin, { room, game: 'coin', on: false })).toMatchObject({ code: 'NOT_ALLOWED' });
    for (const player of ['nobody', randomUUID()]) {
      expect(await setAdmin(operator, { room, player, admin: true })).toMatchObject({ code: 'NOT_FOUND' });
    }
  });

  it('gives away no more than the operator allowed, and can return to that', async () => {
    const allowed = { entryGrant: { chips: 10, cooldownMs: 2 * DAY_MS }, misterGreen: null };
    const { operator, admin, room } = await appointAdmin(allowed);
    for (const overrides of [
      { entryGrant: { chips: 11, cooldownMs: 2 * DAY_MS } },
      { entryGrant: { chips: 10 } },
      { misterGreen: { chips: 1 } },
    ]) {
      expect(await publish(admin, { room, rules: { ...allowed, ...overrides } })).toMatchObject({
        code: 'NOT_ALLOWED',
      });
    }
    expect(await publish(admin, { room, rules: { ...allowed, entryGrant: null } })).toMatchObject({
      rulesVersion: 2,
    });
    await switchGame(operator, { room, game: 'slots', on: true });
    expect(await publish(admin, { room, rules: allowed })).toMatchObject({ rulesVersion: 4 });
  });
});

describe('locations', () => {
  const locations = { coin: ['Bar', 'terrace'], slots: ['bar'], roulette: ['bar'] };
  const reportEntry = (integration, input) =>
    integration.mutate('reportEntry', 'ReportEntryInput', input, '... on RoomEntry { location granted }');
  const reportLeaving = (integration, variables) =>
    integration.request(
      `mutation ($player: ID!, $room: ID!) {
        reportLeaving(player: $player, room: $room) { ... on Whereabouts { location } ${REFUSAL_FRAGMENT} }
      }`,
      variables,
    );

  it('are not bound in the default rooms', async () => {
    const rooms = await casino.visitor.request('{ rooms { id locations { game } } }');
    expect(rooms).toEqual(expect.arrayContaining(['main', 'express'].map((id) => ({ id, locations: [] }))));
  });

  it('admit stakes only from a player who is in one of them, room by room', async () => {
    const [room, other] = await runConcurrently(2, () => casino.createRoom({ slots: {}, roulette: {} }, { locations }));
    const player = await casino.createGuest();
    for (const bet of [player.flip, player.spin, player.roulette]) {
      expect(await bet({ room })).toMatchObject({ code: 'WRONG_LOCATION' });
    }
    expect(await enterRoom(player, { room, location: ' TERRACE ' })).toMatchObject({ location: 'terrace' });
    await enterRoom(player, { room: other, location: 'garden' });
    expect(await enterRoom(player, { room })).toMatchObject({ location: 'terrace' });
    expect(await player.flip({ room })).toHaveProperty('id');
    expect(await player.spin({ room })).toMatchObject({ code: 'WRONG_LOCATION' });
    expect(await player.flip({ room: other })).toMatchObject({ code: 'WRONG_LOCATION' });
  });

  it('never strand the stake of a player who leaves', async () => {
    const games = {
      slots: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 1_000 } },
      roulette: { pace: LONG_BETTING_WINDOW },
    };
    const room = await casino.createRoom(games, { locations });
    const player = await casino.createGuest();
    await enterRoom(player, { room, location: 'bar', requestId: 'in' });
    await player.roulette({ room });
    const spin = await player.spin({ room, requestId: 'spin' });
    expect(await leaveRoom(player, room)).toEqual({ location: null });

    expect(await enterRoom(player, { room, location: 'bar', requestId: 'in' })).toMatchObject({ location: null });
    expect(await player.roulette({ room })).toMatchObject({ code: 'WRONG_LOCATION' });
    expect(await player.spin({ room, requestId: 'spin' })).toMatchObject({ id: spin.id });
    expect(await player.cancel({ room })).toMatchObject({ status: 'REFUNDED' });
    await player.waitForSettlement(spin);
    expect((await player.getWallet()).reserved).toBe(0);
  });

  it('let a player who leaves finish a hand, but not raise its stake', async () => {
    const room = await casino.createRoom({ blackjack: {} }, { locations: { blackjack: ['bar'] } });
    const seat = new TestSeat(await casino.createGuest(), 'Blackjack');
    await enterRoom(seat.player, { room, location: 'bar' });
    await seat.open({ room, isPrivate: true });
    await seat.dealUntil('DOUBLE');
    await leaveRoom(seat.player, room);
    expect(await seat.play('DOUBLE')).toMatchObject({ code: 'WRONG_LOCATION' });
    expect(await seat.standUntilSettled()).toMatchObject({ round: { status: 'SETTLED' }, wallet: { reserved: 0 } });
    expect(await seat.bet()).toMatchObject({ code: 'WRONG_LOCATION' });
  });

  it('come only from the integration that the room names, once it names one', async () => {
    const [bot, otherIntegration, player] = await Promise.all([
      casino.createIntegration(),
      casino.createIntegration(),
      casino.createGuest(),
    ]);
    const room = await casino.createRoom({}, { locations });
    const entry = { player: player.id, room, location: 'bar' };
    expect(await reportEntry(bot, entry)).toMatchObject({ code: 'NOT_ALLOWED' });
    await casino.createRoom({}, { id: room, locations, entryGrant: null });
    await enterRoom(player, { room, location: 'bar', requestId: 'one' });

    await casino.createRoom({}, { id: room, locations, locationsReportedBy: bot.name });
    expect(await player.flip({ room })).toMatchObject({ code: 'WRONG_LOCATION' });
    expect(await enterRoom(player, { room, location: 'bar' })).toMatchObject({ code: 'NOT_ALLOWED' });
    expect(await reportEntry(otherIntegration, entry)).toMatchObject({ code: 'NOT_ALLOWED' });
    expect(await reportEntry(bot, { ...entry, player: randomUUID() })).toMatchObject({ code: 'NOT_FOUND' });
    expect(await reportEntry(bot, { ...entry, requestId: 'one' })).toEqual({ location: 'bar', granted: 20 });
    expect(await leaveRoom(player, room)).toMatchObject({ code: 'NOT_ALLOWED' });
    expect(await player.flip({ room })).toHaveProperty('id');

    expect(await reportLeaving(otherIntegration, { player: player.id, room })).toMatchObject({ code: 'NOT_ALLOWED' });
    expect(await reportLeaving(bot, { player: player.id, room })).toEqual({ location: null });
    expect(await player.flip({ room })).toMatchObject({ code: 'WRONG_LOCATION' });
  });
});
