import { expect, it } from '@jest/globals';
import { verifyReceipt } from '#core/verifier';
import { LONG_BETTING_WINDOW, SHORT_WINDOWS, useSharedCasino } from '../support/casino.js';
import { runConcurrently, waitUntil } from '../support/wait.js';

const casino = useSharedCasino();

it('takes a stake, settles it after the window, and pushes the result', async () => {
  const room = await casino.createRoom({ slots: { pace: SHORT_WINDOWS } });
  const player = await casino.createGuest();
  const subscription = await player.subscribeToPlayerEvents();

  const placed = await player.spin({ room, stake: 20 });
  expect(placed).toMatchObject({ status: 'OPEN', returned: null, round: { outcome: null, serverSeed: null } });

  const { bets, wallet } = await subscription.first(({ kind }) => kind === 'BETS_SETTLED');
  const [{ returned, round }] = bets;
  expect(subscription.events[0]).toMatchObject({ kind: 'BETS_PLACED', wallet: { available: 980, reserved: 20 } });
  expect(wallet).toEqual({ available: 980 + returned, reserved: 0 });
  expect(round.outcome.reels).toHaveLength(4);
  expect(Date.parse(round.endedAt)).toBeGreaterThanOrEqual(Date.parse(placed.placedAt) + SHORT_WINDOWS.bettingWindowMs);

  await player.rotate();
  expect(verifyReceipt(await player.getReceipt(placed.id)).verdict).toBe('VERIFIED');
});

it('makes a player wait through the spin, the result and the renewal', async () => {
  const room = await casino.createRoom({
    slots: { pace: { ...SHORT_WINDOWS, resultWindowMs: 1_000, renewalWindowMs: 1_500 } },
  });
  const player = await casino.createGuest();
  const first = await player.spin({ room });
  expect(await player.spin({ room })).toMatchObject({ code: 'COOLING_DOWN' });

  const { round } = await player.waitForSettlement(first);
  expect(Date.parse(round.resultEndsAt) - Date.parse(round.endedAt)).toBe(1_000);
  expect(Date.parse(round.renewsAt) - Date.parse(round.endedAt)).toBe(2_500);
  expect(await player.spin({ room })).toMatchObject({ code: 'COOLING_DOWN', retryAt: round.renewsAt });

  const second = await waitUntil(async () => {
    const response = await player.spin({ room });
    return response.id && response;
  });
  expect(second.placedAt >= round.renewsAt).toBe(true);
  expect(second.round.nonce).toBe(1);
});

it('seats 20 of 21 players who race, and gives no seat to a refused stake', async () => {
  const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
  const players = await runConcurrently(21, () => casino.createGuest());
  expect(await players[0].spin({ room, stake: 101 })).toMatchObject({ code: 'STAKE_OUT_OF_RANGE' });

  const responses = await Promise.all(players.map((player) => player.spin({ room })));
  expect(responses.filter(({ status }) => status === 'OPEN')).toHaveLength(20);
  const refused = players[responses.findIndex(({ code }) => code === 'TABLE_FULL')];
  expect(await refused.getWallet()).toEqual({ available: 1_000, reserved: 0 });
});

it('pays under the rules that the spin opened with', async () => {
  const room = await casino.createRoom({ slots: { pace: { ...SHORT_WINDOWS, bettingWindowMs: 1_500 } } });
  const player = await casino.createGuest();
  const placed = await player.spin({ room });
  await casino.createRoom({ coin: {} }, { id: room });

  expect((await player.waitForSettlement(placed)).round).toMatchObject({ status: 'SETTLED', rulesVersion: 1 });
  expect(await player.spin({ room })).toMatchObject({ code: 'GAME_UNAVAILABLE' });
  await player.rotate();
  expect(verifyReceipt(await player.getReceipt(placed.id)).verdict).toBe('VERIFIED');
});

it('keeps the seed secret while a spin is open', async () => {
  const room = await casino.createRoom({ slots: { pace: LONG_BETTING_WINDOW } });
  const player = await casino.createGuest();
  const placed = await player.spin({ room });
  expect(await player.rotate()).toMatchObject({ code: 'ROUND_IN_PROGRESS' });
  expect(verifyReceipt(await player.getReceipt(placed.id)).verdict).toBe('UNREVEALED');
});
