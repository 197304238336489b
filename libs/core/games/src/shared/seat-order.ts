import { assertDefined } from '#core/common';

interface Seated {
  readonly seat: number;
}

/** Clockwise, which is by rising seat number, from the button's left and ending with the button. */
export function sortInDealingOrder<Player extends Seated>(players: readonly Player[], button: number): Player[] {
  const clockwise = players.toSorted((a, b) => a.seat - b.seat);
  return [...clockwise.filter(({ seat }) => seat > button), ...clockwise.filter(({ seat }) => seat <= button)];
}

/** The first of these players to the left of the last button, whose own seat may be empty by now. */
export function getNextButton(players: readonly Seated[], lastButton: number | null): number {
  return assertDefined(
    sortInDealingOrder(players, lastButton ?? -1)[0],
    () => `player to follow lastButton=${String(lastButton)}`,
  ).seat;
}
