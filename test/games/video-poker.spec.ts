import { expect, it } from '@jest/globals';
import { useSharedCasino } from '../support/casino.js';
import { expectToVerify, openTable, expireDeadline } from '../support/tables.js';

const casino = useSharedCasino();

const draw = (seat, hold) => seat.sendMove('drawVideoPoker', 'DrawVideoPokerInput', { hold });

it('deals, draws and pays, and counts the hand', async () => {
  const seat = await openTable(casino, 'VideoPoker', {});
  const dealt = await seat.bet();
  expect(dealt).toMatchObject({ offer: { bet: null, canDraw: true }, wallet: { available: 990, reserved: 10 } });
  for (const hold of [[5], [1, 1], [-1]]) expect(await draw(seat, hold)).toMatchObject({ code: 'INVALID_INPUT' });

  const { play, wallet, offer, myBets } = await draw(seat, [3, 0]);
  expect(play.cards.map((card, index) => card === dealt.play.cards[index])).toEqual([true, false, false, true, false]);
  expect(wallet).toEqual({ available: 990 + play.returned, reserved: 0 });
  expect(offer).toEqual({ bet: { minStake: 1, maxStake: 100 }, canDraw: false });
  expect((await seat.player.request('{ me { statistics { game rounds staked returned } } }')).statistics).toEqual([
    { game: 'video_poker', rounds: 1, staked: 10, returned: play.returned },
  ]);
  await seat.player.rotate();
  expectToVerify(await seat.player.getReceipt(myBets[0].id));
});

it('holds all five cards when the time runs out', async () => {
  const seat = await openTable(casino, 'VideoPoker', {});
  const { play } = await seat.bet();
  expect((await expireDeadline(casino, seat)).play).toMatchObject({ phase: 'OVER', cards: play.cards });
});

it("offers no more than the player's loss limit leaves, and lets an open hand finish during a break", async () => {
  const seat = await openTable(casino, 'VideoPoker', {});
  await seat.player.request('mutation { setDailyLossLimit(chips: 25) { __typename } }');
  expect((await seat.refresh()).offer.bet).toEqual({ minStake: 1, maxStake: 25 });
  expect(await seat.bet({ stake: 26 })).toMatchObject({ code: 'LOSS_LIMIT_REACHED' });
  await seat.bet({ stake: 25 });
  await seat.player.request('mutation { takeBreak(hours: 1) { __typename } }');
  expect(await draw(seat, [])).toMatchObject({ play: { phase: 'OVER' }, offer: { bet: null } });
  expect(await seat.bet()).toMatchObject({ code: 'ON_A_BREAK' });
});

it("states the best return only for the full paytable, beside the other games' rules", async () => {
  const room = await casino.createRoom({ video_poker: { returns: { flush: 5 } } });
  const query = `query ($id: ID!) { room(id: $id) {
    videoPoker { bestPlayReturnPercent paytable { hand multiple } }
    blackjack { decks houseEdgePercent } craps { bets { selection houseEdge { numerator denominator } } }
    holdem { bigBlind seedNotice }
  } }`;
  const [main, reduced] = await Promise.all(['main', room].map((id) => casino.visitor.request(query, { id })));
  expect(main).toMatchObject({
    videoPoker: { bestPlayReturnPercent: 99.5439 },
    blackjack: { decks: 6, houseEdgePercent: 0.333 },
    holdem: { bigBlind: 2, seedNotice: expect.stringContaining('folded') },
  });
  expect(main.craps.bets[0]).toEqual({ selection: 'pass', houseEdge: { numerator: '7', denominator: '495' } });
  expect(reduced).toMatchObject({ videoPoker: { bestPlayReturnPercent: null }, craps: null });
  expect(reduced.videoPoker.paytable).toContainEqual({ hand: 'FLUSH', multiple: 5 });
});
