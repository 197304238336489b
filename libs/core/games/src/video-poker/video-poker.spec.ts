import { describe, expect, it } from '@jest/globals';
import { playScenario } from '../scenarios.js';
import { videoPoker } from './game.js';
import { createScriptedCards } from '../shared/scripted.js';

const defaultRules = videoPoker.rulesSchema.parse({});
const opened = videoPoker.createState(defaultRules, { isPrivate: true, stacks: [] });
const move = (move, seat = 0) => ({ kind: 'move', seat, move });

function dealt(cards, rules = defaultRules) {
  const source = createScriptedCards(cards.split(' '), 1);
  const step = videoPoker.applyAction(rules, opened, move({ type: 'bet', stake: 10 }), source);
  return { ...step, then: (action) => videoPoker.applyAction(rules, step.state, action, source) };
}

describe('video poker', () => {
  it.each([
    ['As Ks Qs Js Ts', 'ROYAL_FLUSH', 8000],
    ['As 2s 3s 4s 5s', 'STRAIGHT_FLUSH', 500],
    ['2s 2h 2d 2c 5s', 'FOUR_OF_A_KIND', 250],
    ['2s 2h 2d 5c 5s', 'FULL_HOUSE', 90],
    ['Ks As 2s 3s 4s', 'FLUSH', 60],
    ['Ah Ks Qs Js Ts', 'STRAIGHT', 40],
    ['2s 2h 2d 6c 5s', 'THREE_OF_A_KIND', 30],
    ['2s 2h 3d 3c 5s', 'TWO_PAIR', 20],
    ['Js Jh 3d 4c 5s', 'JACKS_OR_BETTER', 10],
    ['Ts Th Ad Kc Qs', 'NOTHING', 0],
    ['Qh Ks As 2s 3s', 'NOTHING', 0],
  ])('reads %s as %s, which returns %i for 10', (cards, hand, returned) => {
    const { state, payouts } = dealt(cards).then(move({ type: 'draw', hold: [0, 1, 2, 3, 4] }));
    expect(payouts).toEqual([{ position: 0, returned, refunded: false }]);
    expect(videoPoker.getPlayerView(defaultRules, state, null)).toMatchObject({ hand, returned });
  });

  it('takes the stake with the deal, and replaces discards from left to right', () => {
    const deal = dealt('2d Jh 3c Js 9d Jd 4h 5s');
    expect(deal.stakes).toEqual([{ position: 0, seat: 0, selection: 'hand', stake: 10 }]);
    expect(videoPoker.getPendingTurn(defaultRules, deal.state)).toEqual({ seat: 0, timeoutMs: 600_000 });
    const { state } = deal.then(move({ type: 'draw', hold: [3, 1] }));
    const view = videoPoker.getPlayerView(defaultRules, state, null);
    expect(view).toMatchObject({ firstCards: ['2d', 'Jh', '3c', 'Js', '9d'], held: [1, 3] });
    expect(videoPoker.describeResult(view)).toBe('Jd Jh 4h Js 5s: three of a kind');
    expect(videoPoker.getPendingTurn(defaultRules, state)).toBeNull();
  });

  it.each([{ kind: 'timeout' }, { kind: 'leave', seat: 0 }])('holds all five on a $kind', (action) => {
    expect(dealt('Js Jh 3d 4c 5s').then(action).payouts).toEqual([{ position: 0, returned: 10, refunded: false }]);
  });

  it('offers a stake that the wallet covers, then only the draw', () => {
    const offer = (state, available) => videoPoker.getPlayerView(defaultRules, state, { seat: 0, available }).offer;
    expect(offer(opened, 7)).toEqual({ bet: { minStake: 1, maxStake: 7 }, canDraw: false });
    expect(offer(opened, 0).bet).toBeNull();
    expect(offer(dealt('Js Jh 3d 4c 5s').state, 7)).toEqual({ bet: null, canDraw: true });
  });

  it('names the cause of each refusal', () => {
    const first = (action) => () => videoPoker.applyAction(defaultRules, opened, action, createScriptedCards([], 1));
    expect(first(move({ type: 'draw', hold: [] }))).toThrow('Bet first');
    expect(first(move({ type: 'bet', stake: 101 }))).toThrow('from 1 to 100');
    const { then } = dealt('Js Jh 3d 4c 5s');
    expect(() => then(move({ type: 'bet', stake: 1 }))).toThrow('Draw before betting again');
    expect(() => then(move({ type: 'draw', hold: [] }, 1))).toThrow('another seat');
  });

  it.each([
    [[5], 'from 0 to 4'],
    [[1, 1], 'twice'],
  ])('rejects the hold %j', (hold, cause) => {
    expect(() => playScenario({ game: 'video_poker', stake: 1, cards: [], hold })).toThrow(cause);
  });

  it('lets a room pay less, never more', () => {
    const rules = videoPoker.rulesSchema.parse({ returns: { fullHouse: 8 } });
    expect(dealt('2s 2h 2d 5c 5s', rules).then({ kind: 'timeout' }).payouts[0].returned).toBe(80);
    expect(videoPoker.rulesSchema.safeParse({ returns: { fullHouse: 10 } }).success).toBe(false);
  });
});
