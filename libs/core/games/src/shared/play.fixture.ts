import { expect } from '@jest/globals';
import type { DrawSource } from '#core/fairness';
import type { Action, RoundSetup, Transition, TableGame } from './table-game.js';

/** One round played move by move, which keeps each seat's gain or loss. */
export class PlayedTable<Rules, State, Move, View> {
  readonly rules: Rules;
  readonly gains: Record<number, number> = {};
  state: State;
  private readonly owners = new Map<number, number>();

  constructor(
    private readonly game: TableGame<Rules, State, Move, View>,
    setup: RoundSetup,
    public source: DrawSource,
    settings = {},
  ) {
    this.rules = game.rulesSchema.parse(settings);
    this.state = game.createState(this.rules, setup);
  }

  get pendingTurn() {
    return this.game.getPendingTurn(this.rules, this.state);
  }

  getView(seat: number | null, available = 1_000_000): View {
    return this.game.getPlayerView(this.rules, this.state, seat === null ? null : { seat, available });
  }

  act(action: Action<Move>): Transition<State> {
    const step = this.game.applyAction(this.rules, this.state, action, this.source);
    this.state = step.state;
    for (const { position, seat, stake } of step.stakes) {
      this.owners.set(position, seat);
      this.gains[seat] = (this.gains[seat] ?? 0) - stake;
    }
    for (const { position, returned } of step.payouts) this.gains[this.owners.get(position)!]! += returned;
    return step;
  }

  move(seat: number, move: Move): Transition<State> {
    return this.act({ kind: 'move', seat, move });
  }
}

/** For `toThrow`. */
export function matchRefusal(code: string, message: RegExp) {
  return expect.objectContaining({ code, message: expect.stringMatching(message) });
}
