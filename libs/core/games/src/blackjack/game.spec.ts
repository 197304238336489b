import { describe, expect, it } from '@jest/globals';
import { blackjack } from './game.js';
import { playScenario } from '../scenarios.js';
import { PlayedTable, matchRefusal } from '../shared/play.fixture.js';
import { PRIVATE_TABLE, SHARED_TABLE } from '../shared/properties.fixture.js';
import { createScriptedCards } from '../shared/scripted.js';

const TIMEOUT = { kind: 'timeout' } as const;

function createTable(cards: string, setup = SHARED_TABLE) {
  return new PlayedTable(blackjack, setup, createScriptedCards(cards.split(' ').filter(Boolean), 6));
}

/** Seats 0, 1 and on bet these stakes, and the cards are dealt. */
function dealt(cards: string, ...stakes: number[]) {
  const table = createTable(cards);
  stakes.forEach((stake, seat) => table.move(seat, { type: 'bet', stake }));
  table.act(TIMEOUT);
  return table;
}

describe('betting', () => {
  it('deals in seat order when the window ends, whoever bet first', () => {
    const table = createTable('2s 3s 9d 4s 5s Tc');
    expect(table.move(5, { type: 'bet', stake: 10 }).advanced).toBe(false);
    table.move(2, { type: 'bet', stake: 20 });
    expect(table.pendingTurn).toEqual({ seat: null, timeoutMs: 15_000 });
    expect(table.act(TIMEOUT).advanced).toBe(true);
    expect(table.getView(null)).toMatchObject({
      dealer: { cards: ['9d'], total: 9, hasHiddenCard: true },
      hands: [
        { seat: 2, cards: ['2s', '4s'], isToAct: true },
        { seat: 5, cards: ['3s', '5s'], isToAct: false },
      ],
    });
    expect(table.pendingTurn).toEqual({ seat: 2, timeoutMs: 30_000 });
    expect(() => table.move(0, { type: 'bet', stake: 5 })).toThrow(matchRefusal('BETTING_CLOSED', /closed/));
    expect(() => table.move(2, { type: 'take_down' })).toThrow(matchRefusal('BETTING_CLOSED', /closed/));
    expect(() => table.move(5, { type: 'hit' })).toThrow(matchRefusal('NOT_YOUR_TURN', /seat 2/));
  });

  it('deals at once at a private table', () => {
    const table = createTable('2s 9d 4s Tc', PRIVATE_TABLE);
    expect(table.move(0, { type: 'bet', stake: 10 }).advanced).toBe(true);
    expect(table.pendingTurn).toEqual({ seat: 0, timeoutMs: 600_000 });
  });

  it('refunds a take-down or a leaver, and ends with no deal after the last', () => {
    const table = createTable('');
    table.move(0, { type: 'bet', stake: 10 });
    table.move(1, { type: 'bet', stake: 20 });
    expect(() => table.move(0, { type: 'bet', stake: 5 })).toThrow(matchRefusal('NOT_ON_OFFER', /one bet/));
    expect(table.move(0, { type: 'take_down' })).toMatchObject({
      payouts: [{ position: 0, returned: 10, refunded: true }],
      advanced: false,
    });
    expect(table.act({ kind: 'leave', seat: 1 }).payouts).toEqual([{ position: 1, returned: 20, refunded: true }]);
    expect(table.pendingTurn).toBeNull();
    expect(blackjack.describeResult(table.getView(null))).toBe('no deal');
  });

  it('offers only what the wallet covers', () => {
    expect(createTable('').getView(0, 37).offers).toEqual([{ move: 'BET', minStake: 1, maxStake: 37 }]);
    const offered = (available: number) =>
      dealt('8s 9d 8h Tc', 10)
        .getView(0, available)
        .offers.map(({ move }) => move);
    expect(offered(10)).toEqual(['HIT', 'STAND', 'DOUBLE', 'SPLIT', 'SURRENDER']);
    expect(offered(9)).toEqual(['HIT', 'STAND', 'SURRENDER']);
  });
});

describe('several seats', () => {
  it('pays a blackjack and a bust at once, and the rest after the dealer', () => {
    const table = dealt('As Ts 6s 6d Kh 6h 5h Tc Kd 9c 2d', 10, 10, 10);
    expect(table.gains).toEqual({ 0: 15, 1: -10, 2: -10 });
    expect(table.move(1, { type: 'hit' }).payouts).toEqual([{ position: 1, returned: 0, refunded: false }]);
    expect(table.move(2, { type: 'double' }).stakes).toEqual([
      { position: 3, seat: 2, selection: 'double', stake: 10 },
    ]);
    expect(table.gains).toEqual({ 0: 15, 1: -10, 2: 20 });
    expect(blackjack.describeResult(table.getView(null))).toBe(
      'dealer 6d Tc 2d (18); seat 0 As Kh (21) blackjack; seat 1 Ts 6h Kd (26) bust; seat 2 6s 5h 9c (20) win',
    );
  });

  it('asks each seat that can insure before the dealer peeks', () => {
    const table = dealt('Ts 9s As Ad Th 9h Kh Kc', 11, 1, 10);
    expect(table.getView(0).offers).toEqual([
      { move: 'INSURE', minStake: 5, maxStake: 5 },
      { move: 'DECLINE', minStake: 0, maxStake: 0 },
    ]);
    expect(table.move(0, { type: 'insure' }).payouts).toEqual([]);
    expect(table.pendingTurn?.seat).toBe(2);
    table.act(TIMEOUT);
    expect(table.pendingTurn).toBeNull();
    expect(table.gains).toEqual({ 0: -1, 1: -1, 2: 0 });
  });

  it('counts the four hands of a split for each seat', () => {
    const table = dealt('8s 9s 7d 8h 9h Tc 8d 8c 8s 2s 2h 2d', 10, 10);
    for (let splits = 0; splits < 3; splits++) table.move(0, { type: 'split' });
    expect(() => table.move(0, { type: 'split' })).toThrow(matchRefusal('NOT_ON_OFFER', /at most 4 hands/));
    for (let stands = 0; stands < 4; stands++) table.move(0, { type: 'stand' });
    expect(table.getView(1).offers.map(({ move }) => move)).toContain('SPLIT');
  });
});

describe('absent players', () => {
  it('stands one hand when a turn runs out', () => {
    const table = dealt('9s 7d 9h Tc Ts 2s', 10);
    table.move(0, { type: 'split' });
    table.act(TIMEOUT);
    expect(table.getView(0).hands).toMatchObject([{ total: 19 }, { total: 11, isToAct: true }]);
    table.act(TIMEOUT);
    expect(table.gains).toEqual({ 0: 0 });
  });

  it('plays out every hand of a player who leaves on their turn', () => {
    const table = dealt('9s 5s 7d 9h 5h Tc Ts Th', 10, 10);
    table.move(0, { type: 'split' });
    expect(table.act({ kind: 'leave', seat: 0 }).advanced).toBe(true);
    expect(table.pendingTurn?.seat).toBe(1);
    table.move(1, { type: 'stand' });
    expect(table.gains).toEqual({ 0: 20, 1: -10 });
  });

  it("skips a player who left out of turn, without restarting another's clock", () => {
    const table = dealt('5s Ts Ad 5h Th 7c', 10, 10);
    expect(table.act({ kind: 'leave', seat: 1 }).advanced).toBe(false);
    table.move(0, { type: 'decline' });
    table.move(0, { type: 'stand' });
    expect(table.pendingTurn).toBeNull();
    expect(table.gains).toEqual({ 0: -10, 1: 10 });
  });
});

describe('scenarios', () => {
  const scenario = { game: 'blackjack', stake: 1_000, cards: ['ts', '9D', 'Kh', 'Tc'] };

  it('ignore room limits, letter case and spacing', () => {
    expect(playScenario({ ...scenario, moves: [' Stand '] })).toEqual({ staked: 1_000, returned: 2_000 });
  });

  it('say when the moves or cards end too soon', () => {
    expect(() => playScenario({ ...scenario, moves: [] })).toThrow(matchRefusal('INVALID_INPUT', /moves end/));
    expect(() => playScenario({ ...scenario, moves: ['hit'] })).toThrow(matchRefusal('INVALID_INPUT', /out of cards/));
  });
});
