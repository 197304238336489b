import type { RoundSetup } from './table-game.js';

// What the property suite needs to know of a game. Each game exports one as `fixture`,
// from `properties.fixture.ts` in the directory named after its id (with `-` for `_`).

export interface DrawFixture {
  /** As a player might type them. */
  readonly selections: readonly string[];
}

export interface TableFixture<State = unknown, Move = unknown, View = unknown> {
  /** Room settings to play under, if not the defaults. */
  readonly rules?: object;
  /** The players are the seats in `stacks`, or else seat 0 at a private table and seats 0 to 2 at a shared one. */
  readonly setups: readonly RoundSetup[];
  /** Moves to try from this view, both on offer and not, with amounts on either side of each limit. */
  listCandidateMoves(view: View): Move[];
  /** Judged from the view alone. */
  isOffered(view: View, move: Move): boolean;
  /** The state with everything changed that this seat (null: a spectator) must not know. */
  alterHiddenState(state: State, seat: number | null): State;
}

export const PRIVATE_TABLE: RoundSetup = { isPrivate: true, stacks: [] };
export const SHARED_TABLE: RoundSetup = { isPrivate: false, stacks: [] };

export function listBoundaryValues(min: number, max: number): number[] {
  return [min - 1, min, min + 0.5, Math.ceil((min + max) / 2), max, max + 1];
}
