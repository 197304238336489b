import { describe, expect, it } from '@jest/globals';
import { sortInDealingOrder, getNextButton } from './seat-order.js';

const players = [{ seat: 7 }, { seat: 0 }, { seat: 4 }];

describe('seat order', () => {
  it.each([
    [null, 0],
    [0, 4],
    [2, 4],
    [7, 0],
    [8, 0],
  ])('moves the button from %s to %s', (from, to) => {
    expect(getNextButton(players, from)).toBe(to);
  });

  it.each([
    [0, [4, 7, 0]],
    [4, [7, 0, 4]],
    [7, [0, 4, 7]],
  ])('deals to the button at %s last', (button, seats) => {
    expect(sortInDealingOrder(players, button).map(({ seat }) => seat)).toEqual(seats);
  });
});
