import { describe, expect, it } from '@jest/globals';
import { craps } from './game.js';
import { findCrapsSelection } from './layout.js';
import { playScenario } from '../scenarios.js';
import { PlayedTable, matchRefusal } from '../shared/play.fixture.js';
import { PRIVATE_TABLE, SHARED_TABLE } from '../shared/properties.fixture.js';
import { createScriptedDraws } from '../shared/scripted.js';

const dice = (...faces: number[]) => createScriptedDraws(faces.map((face) => face - 1));

function open(setup = SHARED_TABLE, settings = {}) {
  const table = new PlayedTable(craps, setup, dice(), settings);
  return Object.assign(table, {
    bet: (selection: string, stake: number, seat = 0) => table.move(seat, { type: 'bet', selection, stake }),
    takeDown: (position: number, seat = 0) => table.move(seat, { type: 'take_down', position }),
    roll(first: number, second: number) {
      table.source = dice(first, second);
      return table.act({ kind: 'timeout' });
    },
  });
}

/** Seat 0 has 10 on this line bet, and the point is 4. */
function onFour(line = 'pass', settings = {}, setup = SHARED_TABLE) {
  const table = open(setup, settings);
  table.bet(line, 10);
  table.roll(2, 2);
  return table;
}

describe('a shared table', () => {
  it('rolls only by the clock, for every seat at once', () => {
    const table = open();
    expect(table.bet('pass', 10).advanced).toBe(false);
    table.bet('dont_pass', 20, 1);
    expect(() => table.move(0, { type: 'roll' })).toThrow(matchRefusal('NOT_ON_OFFER', /rolls by itself/));
    expect(table.pendingTurn).toEqual({ seat: null, timeoutMs: 15_000 });
    expect(table.roll(2, 2).advanced).toBe(true);
    table.bet('lay 4', 40, 2);
    table.roll(3, 4);
    expect(table.gains).toEqual({ 0: -10, 1: 20, 2: 19 });
    expect(table.pendingTurn).toBeNull();
    expect(craps.describeResult(table.getView(null))).toBe('3+4 on roll 2: seven out');
  });

  it("keeps a seat's bets from the others", () => {
    const table = onFour('dont_pass');
    expect([0, 1, null].map((seat) => table.getView(seat).bets.length)).toEqual([1, 0, 0]);
    expect(() => table.takeDown(0, 1)).toThrow(matchRefusal('NOTHING_TO_CANCEL', /position 0/));
    expect(() => table.bet('odds dont_pass', 6, 1)).toThrow(matchRefusal('NOT_ON_OFFER', /no dont_pass bet on 4/));
  });

  it('plays on for a player who has left', () => {
    const table = onFour();
    expect(table.act({ kind: 'leave', seat: 0 })).toMatchObject({ payouts: [], advanced: false });
    table.roll(1, 3);
    expect(table.gains).toEqual({ 0: 10 });
  });

  it('sets a point with no line bet, while a place bet sleeps', () => {
    const table = onFour();
    table.bet('place 6', 12);
    table.roll(1, 3);
    expect(table.getView(0)).toMatchObject({ phase: 'COME_OUT', bets: [{ selection: 'place 6', isWorking: false }] });
    expect([table.roll(3, 4).payouts, table.roll(3, 3).payouts]).toEqual([[], []]);
    expect(table.getView(0)).toMatchObject({ phase: 'POINT', point: 6 });
    expect(table.roll(3, 3).payouts).toEqual([{ position: 1, returned: 26, refunded: false }]);
  });

  it('keeps only the latest rolls of a long round', () => {
    const table = onFour();
    for (let rolls = 0; rolls < 30; rolls++) table.roll(6, 6);
    expect([table.getView(null).rolls.length, table.getView(null).rollCount]).toEqual([20, 31]);
  });
});

describe('a private table', () => {
  it('lets the player roll once a bet stands', () => {
    const table = open(PRIVATE_TABLE);
    expect(() => table.move(0, { type: 'roll' })).toThrow(matchRefusal('NOT_ON_OFFER', /Bet before/));
    table.bet('pass', 10);
    expect(table.pendingTurn).toEqual({ seat: null, timeoutMs: 600_000 });
    table.source = dice(5, 6);
    table.move(0, { type: 'roll' });
    expect(table.gains).toEqual({ 0: 10 });
  });

  it('rolls to the end when its player leaves', () => {
    const table = onFour('pass', {}, PRIVATE_TABLE);
    table.bet('field', 5);
    table.source = dice(6, 6, 5, 5, 1, 3);
    expect(table.act({ kind: 'leave', seat: 0 }).advanced).toBe(true);
    expect([table.pendingTurn, table.gains]).toEqual([null, { 0: 20 }]);
  });
});

describe('take-downs', () => {
  it('lock a pass bet on its number, but not its odds', () => {
    const table = onFour();
    table.bet('odds pass', 30);
    expect(() => table.takeDown(0)).toThrow(matchRefusal('NOT_ON_OFFER', /locked/));
    expect(table.takeDown(1)).toMatchObject({ payouts: [{ returned: 30, refunded: true }], advanced: false });
  });

  it('take the odds that the remaining flat bets cannot carry, and end the round with the last', () => {
    const table = open();
    table.bet('dont_pass', 10);
    table.bet('dont_pass', 5);
    table.roll(2, 2);
    table.bet('odds dont_pass', 30);
    table.bet('odds dont_pass', 60);
    expect(table.takeDown(0).payouts.map(({ position }) => position)).toEqual([0, 3]);
    expect(table.takeDown(1).payouts.map(({ position }) => position)).toEqual([1, 2]);
    expect([table.pendingTurn, table.gains]).toEqual([null, { 0: 0 }]);
  });
});

describe('limits', () => {
  it('cap odds by their multiple and the wallet, not by the room', () => {
    const table = onFour('pass', { maxStake: 10 });
    table.bet('odds pass', 12);
    const most = (available: number) =>
      table.getView(0, available).offers.find(({ kind }) => kind === 'ODDS_PASS')?.maxStake;
    expect([most(1_000), most(7), most(0)]).toEqual([18, 7, undefined]);
    expect(() => table.bet('odds pass', 19)).toThrow(
      matchRefusal('STAKE_OUT_OF_RANGE', /1 to 18.*3 times your flat 10/),
    );
    expect(() => table.bet('field', 11)).toThrow(matchRefusal('STAKE_OUT_OF_RANGE', /1 to 10/));
    expect(() => table.bet('lay 4', 2)).toThrow(matchRefusal('STAKE_OUT_OF_RANGE', /Less than 3 could never win/));
  });

  it('bound the standing bets of each seat', () => {
    const table = onFour('pass', { maxBetsPerSeat: 2 });
    table.bet('field', 1);
    expect(() => table.bet('field', 1)).toThrow(matchRefusal('TABLE_FULL', /at most 2 bets/));
    expect(table.getView(0).offers).toEqual([]);
    expect(table.bet('field', 1, 1).stakes).toHaveLength(1);
  });
});

describe('selections as typed', () => {
  it.each([
    ["  Don't   PASS ", 'dont_pass'],
    ['ODDS\tdont-come, 10', 'odds dont_come 10'],
    ['Any Seven', 'any_seven'],
    ['place6', 'place 6'],
    ['hard-8', 'hard 8'],
  ])('reads %j as %j', (typed, stored) => {
    expect(findCrapsSelection(typed).selection).toBe(stored);
  });

  it.each(['', 'total 1 2', 'place -6', 'pass 4', 'constructor', 'field'.padEnd(101)])('refuses %j', (typed) => {
    expect(() => findCrapsSelection(typed)).toThrow(matchRefusal('INVALID_SELECTION', /not a craps bet/));
  });

  it('lists the numbers that a bet can have', () => {
    expect(() => findCrapsSelection('big 5')).toThrow(/Choose from: big 6, big 8\./);
  });
});

it('plays a scenario across rounds, with null for a bet that still stands', () => {
  const pass = { bet: 'pass', stake: 1_000 };
  const steps = [{ roll: [2, 2] }, pass, { roll: [3, 4] }, pass, { roll: [2, 2] }];
  expect(playScenario({ game: 'craps', steps })).toEqual({ returned: [2_000, null] });
});
