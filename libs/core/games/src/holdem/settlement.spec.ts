import { describe, expect, it } from '@jest/globals';
import { holdem } from './game.js';
import { createScriptedDraws } from '../shared/scripted.js';
import { dealHand } from './hand.fixture.js';

const bets = ({ step }) =>
  step.stakes.map(({ seat, stake, position }) => [seat, stake, step.payouts[position].returned]);

describe("the end of a hold'em hand", () => {
  it('settles side pots one by one, and stakes nothing that was uncalled or folded for free', () => {
    const hand = dealHand([20, 50, 200, 100]).play(200, 'fold', 'call');
    expect(hand.step).toMatchObject({ stakes: [], payouts: [] });
    expect(bets(hand.play('call'))).toEqual([
      [0, 20, 60],
      [1, 50, 60],
      [2, 50, 0],
    ]);
    expect(hand.getView().pots).toEqual([
      { chips: 60, eligibleSeats: [0, 1, 2], winners: [{ seat: 0, chips: 60 }] },
      { chips: 60, eligibleSeats: [1, 2], winners: [{ seat: 1, chips: 60 }] },
    ]);
    expect(hand.getView().players[2]).toMatchObject({ uncalled: 150, stack: 150, hand: 'PAIR' });
    expect(holdem.describeResult(hand.getView())).toBe('2d 7c 9d Jc 3h: seat 0 wins 60 (pair), seat 1 wins 60 (pair)');
  });

  it("gives odd chips one each, from the button's left", () => {
    const hand = dealHand([50, 50, 50, 50], { blinds: [2, 5], board: 'Ad Kd Qd Jd Td' });
    expect(hand.play(50, 'call', 'fold', 'call').stacks()).toEqual([48, 51, 51, 50]);
  });

  it('shows hole cards to their owner, and to others only at a showdown', () => {
    const holes = (hand, seat) => hand.getView(seat).players.map(({ hole }) => hole?.join('') ?? null);
    const hand = dealHand([100, 100, 100]).play(100, 'fold');
    expect(holes(hand, null)).toEqual([null, null, null]);
    expect(holes(hand, 1)).toEqual([null, 'KsKh', null]);
    expect(holes(hand.play('call'), null)).toEqual([null, 'KsKh', 'QsQh']);
    expect(holes(hand, 0)).toEqual(['AsAh', 'KsKh', 'QsQh']);
    expect(holes(dealHand([100, 100]).play('fold'), 1)).toEqual([null, 'KsKh']);
  });
});

describe("leaving a hold'em hand", () => {
  it('folds out of turn without restarting the clock, and in turn passes the turn on', () => {
    const hand = dealHand([100, 100, 100, 100]).leave(0);
    expect([hand.step.advanced, hand.getView().turn, hand.getView().players[0].status]).toEqual([false, 2, 'FOLDED']);
    expect([hand.leave(2).step.advanced, hand.getView().turn]).toEqual([true, 3]);
  });

  it('keeps an all-in live', () => {
    expect(dealHand([30, 100, 100]).play('call', 30).leave(0).play('call', 'fold').stacks()).toEqual([70, 70, 90]);
  });

  it('leaves a side pot to the last player in it, who is not asked to act', () => {
    const hand = dealHand([20, 100, 100]).play(50, 'call', 'call').leave(2);
    expect(hand.getView().phase).toBe('OVER');
    expect(hand.stacks()).toEqual([60, 110, 50]);
  });

  it('returns bets that nobody still in the hand could match', () => {
    const hand = dealHand([20, 100, 100, 100]).play(50, 'call').leave(2).leave(3).play('call', 'fold');
    expect(hand.stacks()).toEqual([70, 90, 80, 80]);
  });

  it('gives a stake to a winner whom both blinds walked out on', () => {
    expect(bets(dealHand([100, 100, 100]).leave(0).leave(1))).toEqual([
      [0, 5, 0],
      [1, 5, 0],
      [2, 5, 15],
    ]);
  });

  it('costs nothing before the deal, and a player alone is not dealt in', () => {
    const rules = holdem.rulesSchema.parse({});
    const opened = holdem.createState(rules, { isPrivate: false, stacks: [3, 5].map((seat) => ({ seat, chips: 40 })) });
    const { state } = holdem.applyAction(rules, opened, { kind: 'leave', seat: 3 }, createScriptedDraws([]));
    expect(holdem.getPendingTurn(rules, state)).toEqual({ seat: null, timeoutMs: 5_000 });
    const last = holdem.applyAction(rules, state, { kind: 'timeout' }, createScriptedDraws([]));
    expect([last.stakes, holdem.getPendingTurn(rules, last.state)]).toEqual([[], null]);
  });
});
