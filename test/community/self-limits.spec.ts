import { describe, expect, it } from '@jest/globals';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import {
  adjustPlayerBalance,
  buyShopItem,
  DAY_MS,
  enterRoom,
  advancePlayerClock,
  setLossLimit,
  LIMITS_FIELDS,
  createLosingSlotsRules,
  takeBreak,
} from '../support/community.js';
import { runConcurrently } from '../support/wait.js';

const casino = useSharedCasino();

const getLimits = async (player) => (await player.request(`{ me { limits { ${LIMITS_FIELDS} } } }`)).limits;
const getHoursUntil = (time) => Math.round((Date.parse(time) - Date.now()) / 3_600_000);
const filterAccepted = (responses) => responses.filter(({ id }) => id);

describe('a daily loss limit', () => {
  it('counts what was lost before it was set, and starts again at midnight in UTC', async () => {
    const room = await casino.createRoom({ slots: createLosingSlotsRules() });
    const player = await casino.createGuest();
    await player.spin({ room, stake: 30 });
    const { leftToday, dayEndsAt } = await setLossLimit(player, 50);
    expect(leftToday).toBe(20);
    expect(Date.parse(dayEndsAt) % DAY_MS).toBe(0);
    expect(await player.spin({ room, stake: 21 })).toMatchObject({ code: 'LOSS_LIMIT_REACHED', retryAt: dayEndsAt });
    expect(await player.spin({ room, stake: 51 })).toMatchObject({ code: 'LOSS_LIMIT_REACHED', retryAt: null });
    expect(await player.spin({ room, stake: 20 })).toMatchObject({ status: 'LOST' });
    expect(await player.flip({ stake: 1 })).toMatchObject({ code: 'LOSS_LIMIT_REACHED' });

    await advancePlayerClock(casino, player, 24);
    await player.spin({ room, stake: 5 });
    expect(await getLimits(player)).toMatchObject({ dailyLoss: 50, leftToday: 45 });
  });

  it('counts open stakes as lost, so that bets at several tables at once cannot pass it', async () => {
    const rooms = await runConcurrently(3, () => casino.createRoom({ roulette: { pace: LONG_BETTING_WINDOW } }));
    const instant = await casino.createRoom({ slots: createLosingSlotsRules() });
    const player = await casino.createGuest();
    await setLossLimit(player, 55);
    await player.roulette({ room: rooms[0] });
    const responses = await runConcurrently(20, (index) =>
      index % 4 ? player.roulette({ room: rooms[index % 3] }) : player.spin({ room: instant }),
    );
    expect(filterAccepted(responses)).toHaveLength(4);
    expect(await getLimits(player)).toMatchObject({ leftToday: 5 });
    await player.cancel({ room: rooms[0] });
    expect(await getLimits(player)).toMatchObject({ leftToday: 15 });
  });

  it('follows the net of play, and nothing else that moves chips', async () => {
    const player = await casino.createGuest();
    await setLossLimit(player, 200);
    await Promise.all([
      enterRoom(player),
      buyShopItem(player, 'top-hat'),
      adjustPlayerBalance(await casino.createOperator(), player, -300),
    ]);
    const flips = await runConcurrently(15, () => player.flip());
    const net = flips.reduce((sum, { stake, returned }) => sum + returned - stake, 0);
    expect(await getLimits(player)).toMatchObject({ leftToday: 200 + net });
  });

  it('tightens at once, and loosens only after 24 hours', async () => {
    const player = await casino.createGuest();
    await setLossLimit(player, 5);
    const raised = await setLossLimit(player, 500);
    expect(raised).toMatchObject({ dailyLoss: 5, pending: { dailyLoss: 500 } });
    expect(getHoursUntil(raised.pending.from)).toBe(24);
    expect(await setLossLimit(player, 500)).toEqual(raised);

    await advancePlayerClock(casino, player, 23);
    expect(await player.flip()).toMatchObject({ code: 'LOSS_LIMIT_REACHED' });
    expect(getHoursUntil((await setLossLimit(player, null)).pending.from)).toBe(24);
    expect(await setLossLimit(player, 4)).toMatchObject({ dailyLoss: 4, pending: null });
    await setLossLimit(player, null);
    await advancePlayerClock(casino, player, 24);
    expect(await getLimits(player)).toMatchObject({ dailyLoss: null, leftToday: null, pending: null });
    expect(await player.flip()).toHaveProperty('id');
  });
});

describe('a break', () => {
  it('stops new stakes in every game, and strands none', async () => {
    const room = await casino.createRoom({
      slots: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 1_000 } },
      roulette: { pace: LONG_BETTING_WINDOW },
    });
    const player = await casino.createGuest();
    await player.roulette({ room });
    const spin = await player.spin({ room, requestId: 'before' });
    const { breakEndsAt } = await takeBreak(player, 2);
    for (const bet of [player.flip, player.spin, player.roulette]) {
      expect(await bet({ room: 'main' })).toMatchObject({ code: 'ON_A_BREAK', retryAt: breakEndsAt });
    }
    expect(await player.spin({ room, requestId: 'before' })).toMatchObject({ id: spin.id });
    expect(await player.cancel({ room })).toMatchObject({ status: 'REFUNDED' });
    await player.waitForSettlement(spin);
    expect((await player.getWallet()).reserved).toBe(0);

    await advancePlayerClock(casino, player, 2);
    expect(await player.flip()).toHaveProperty('id');
  });

  it('grows at once, and is cut short only to 24 hours from now', async () => {
    const player = await casino.createGuest();
    const requestBreakHours = async (hours) => getHoursUntil((await takeBreak(player, hours)).breakEndsAt);
    expect(await takeBreak(player, 0)).toMatchObject({ breakEndsAt: null });
    expect([
      await requestBreakHours(3),
      await requestBreakHours(0),
      await requestBreakHours(100),
      await requestBreakHours(48),
      await requestBreakHours(1),
    ]).toEqual([3, 3, 100, 48, 24]);
    for (const hours of [-1, 8_761]) expect(await takeBreak(player, hours)).toMatchObject({ code: 'INVALID_INPUT' });
  });
});
