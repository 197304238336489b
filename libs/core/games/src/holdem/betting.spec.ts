import { describe, expect, it } from '@jest/globals';
import { holdem } from './game.js';
import { playScenario } from '../scenarios.js';
import { dealHand } from './hand.fixture.js';

describe("hold'em betting", () => {
  it('starts left of the big blind, who keeps the option to raise', () => {
    const hand = dealHand([100, 100, 100]);
    expect(hand.getView().turn).toBe(2);
    expect(hand.offer()).toEqual({ moves: ['FOLD', 'CALL', 'RAISE'], toCall: 10, minRaiseTo: 20, maxRaiseTo: 100 });
    expect(hand.play('call', 'call').offer().moves).toEqual(['FOLD', 'CHECK', 'RAISE']);
    expect(hand.play('check').getView()).toMatchObject({ phase: 'FLOP', turn: 0, board: ['2d', '7c', '9d'], pot: 30 });
  });

  it('has the button post the small blind heads-up, and act first only before the flop', () => {
    const hand = dealHand([100, 100]);
    expect(hand.getView()).toMatchObject({ button: 1, turn: 1, players: [{ bet: 10 }, { bet: 5 }] });
    expect(hand.play('call', 'check').getView().turn).toBe(0);
  });

  it('keeps the last full raise as the least, through a short all-in and until the next street', () => {
    const hand = dealHand([45, 500, 500]).play(40, 45);
    expect(hand.offer()).toMatchObject({ toCall: 35, minRaiseTo: 75 });
    expect(hand.play('call', 'call').offer()).toMatchObject({ toCall: 0, minRaiseTo: 10 });
  });

  it('reopens the betting only when short all-ins add up to a full raise', () => {
    const afterAllIns = (second) => dealHand([second, 500, 500, 40]).play(30, 40, second, 'call');
    expect(afterAllIns(49).offer().moves).toEqual(['FOLD', 'CALL']);
    expect(() => afterAllIns(49).play(100)).toThrow('less than a full raise since you last acted');
    expect(afterAllIns(50).offer()).toMatchObject({ minRaiseTo: 70 });
  });

  it('does not lower the call for a short big blind', () => {
    expect(dealHand([100, 3, 100]).offer()).toMatchObject({ toCall: 10, minRaiseTo: 20 });
  });

  it('runs the board out at the deal when the blinds leave no decision', () => {
    const hand = dealHand([3, 100]);
    expect(hand.getView().phase).toBe('OVER');
    expect(hand.stacks()).toEqual([6, 97]);
  });

  it.each([
    [[100, 100, 100], ['check'], 'NOT_ON_OFFER', 'it is 10 to call'],
    [[100, 100], ['call', 'call'], 'NOT_ON_OFFER', 'no bet to call'],
    [[100, 100], [19], 'STAKE_OUT_OF_RANGE', 'least raise is to 20'],
    [[100, 100], [101], 'STAKE_OUT_OF_RANGE', 'covers a raise to 100'],
    [[50, 100], [60, 70], 'NOT_ON_OFFER', 'whole stack'],
    [[200, 100], [100, 200], 'NOT_ON_OFFER', 'chips to call more'],
    [[100, 100], ['fold', 'check'], 'NOT_ON_OFFER', 'hand is over'],
  ])('with stacks %j refuses the last of %j', (stacks, moves, code, cause) => {
    const hand = dealHand(stacks).play(...moves.slice(0, -1));
    const refusal = expect.objectContaining({ code, message: expect.stringContaining(cause) });
    expect(() => hand.play(moves.at(-1))).toThrow(refusal);
  });

  it('refuses a move out of turn', () => {
    const fold = (seat) => () => dealHand([100, 100]).act({ kind: 'move', seat, move: { type: 'fold' } });
    expect(fold(0)).toThrow('turn of seat 1');
    expect(fold(5)).toThrow('not dealt into this hand');
  });

  it('folds a turn that runs out against a bet, and checks otherwise', () => {
    expect(dealHand([100, 100, 100]).timeout().play('call').timeout().getView().events.slice(2)).toMatchObject([
      { seat: 2, type: 'FOLD', cause: 'TIMEOUT' },
      { seat: 0, type: 'CALL', chips: 5, to: 10, cause: 'PLAYER' },
      { seat: 1, type: 'CHECK', cause: 'TIMEOUT' },
    ]);
  });

  it('starts a new deadline when one seat closes a street and opens the next', () => {
    const hand = dealHand([100, 100]).play('call', 'check');
    expect(hand.step.advanced).toBe(true);
  });

  it.each([{ smallBlind: 3 }, { minBuyIn: 1 }, { maxBuyIn: 39 }, { seats: 10 }])('rejects the rules %j', (rules) => {
    expect(holdem.rulesSchema.safeParse(rules).success).toBe(false);
  });
});

describe("a hold'em scenario", () => {
  const holes = [
    ['as', 'AH'],
    ['Ks', 'Kh'],
  ];
  const play = (moves, more = {}) =>
    playScenario({ game: 'holdem', blinds: [1, 2], stacks: [9, 9], holes, moves, ...more });

  it('reads moves as they are typed', () => {
    expect(play([' Raise  to 4', 'FOLD'])).toEqual({ stacks: [7, 11] });
    expect(play(['raise 4.5'])).toMatchObject({ refused: 0, code: 'NOT_ON_OFFER' });
  });

  it('says what is wrong with it', () => {
    expect(() => play(['call'])).toThrow('seat 0 still to act');
    expect(() => play([], { stacks: [9, 9, 9] })).toThrow('one per stack');
    expect(() => play([], { board: ['As'] })).toThrow('no As left');
  });
});
