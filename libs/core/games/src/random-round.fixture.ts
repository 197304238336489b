import * as fc from 'fast-check';
import { Refusal } from '#core/common';
import { DrawStream, type DrawSeeds } from '#core/fairness';
import type { Action, RoundSetup, Transition, TableGame } from './shared/table-game.js';
import type { TableFixture } from './shared/properties.fixture.js';

const MAX_TIMEOUTS = 1_000;

export const anySeeds: fc.Arbitrary<DrawSeeds> = fc.record({
  serverSeed: fc.uuid(),
  clientSeed: fc.string(),
  nonce: fc.nat(),
});

const anyChoice = fc.record({
  kind: fc.oneof(
    { arbitrary: fc.constant('move'), weight: 16 },
    { arbitrary: fc.constant('timeout'), weight: 4 },
    { arbitrary: fc.constant('leave'), weight: 1 },
  ),
  seat: fc.nat(),
  move: fc.nat(),
});

/** Unbiased, since small numbers would keep choosing the same first moves. */
export const anyPlan = fc.noBias(
  fc.record({
    seeds: anySeeds,
    setup: fc.nat(),
    choices: fc.array(anyChoice, { minLength: 10, maxLength: 40, size: 'max' }),
    /** A wallet to view the round with. It is often too small for some move. */
    available: fc.oneof(fc.nat(120), fc.constant(1_000_000)),
  }),
);

export type Plan = typeof anyPlan extends fc.Arbitrary<infer T> ? T : never;

export interface PlayedRound {
  readonly setup: RoundSetup;
  readonly seats: number[];
  readonly actions: Action[];
  readonly steps: Transition[];
  /** From the opening state to the last. All are frozen, so that a change in place throws. */
  readonly states: unknown[];
}

function pickItem<T>(items: readonly T[], choice: number): T {
  return items[choice % items.length]!;
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}

/** Follows the plan with moves that are on offer, then finishes the round with timeouts. */
export function playRound(game: TableGame, fixture: TableFixture, rules: unknown, plan: Plan): PlayedRound {
  const setup = pickItem(fixture.setups, plan.setup);
  const bettors = setup.isPrivate ? [0] : [0, 1, 2];
  const seats = setup.stacks.length > 0 ? setup.stacks.map(({ seat }) => seat) : bettors;
  const source = new DrawStream(plan.seeds);
  let state = deepFreeze(game.createState(rules, setup));
  const round: PlayedRound = { setup, seats, actions: [], steps: [], states: [state] };
  const apply = (action: Action) => {
    const step = game.applyAction(rules, state, action, source);
    state = deepFreeze(step.state);
    round.actions.push(action);
    round.steps.push(step);
    round.states.push(state);
  };

  let present = seats;
  for (const choice of plan.choices) {
    const waiting = game.getPendingTurn(rules, state);
    if (!waiting || present.length === 0) break;
    if (choice.kind === 'timeout') {
      apply({ kind: 'timeout' });
    } else if (choice.kind === 'leave') {
      const seat = pickItem(present, choice.seat);
      present = present.filter((other) => other !== seat);
      apply({ kind: 'leave', seat });
    } else {
      const seat = waiting.seat ?? pickItem(present, choice.seat);
      const view = game.getPlayerView(rules, state, { seat, available: 1_000_000 });
      const offered = fixture.listCandidateMoves(view).filter((move) => fixture.isOffered(view, move));
      if (offered.length > 0)
        apply({ kind: 'move', seat, move: game.moveSchema.parse(pickItem(offered, choice.move)) });
    }
  }
  for (let timeouts = 0; game.getPendingTurn(rules, state); timeouts++) {
    if (timeouts === MAX_TIMEOUTS) throw new Error('Time-outs do not end the round.');
    apply({ kind: 'timeout' });
  }
  return round;
}

/** Whether a host would accept the move from a player with this many chips. */
export function isActionAccepted(
  game: TableGame,
  rules: unknown,
  state: unknown,
  action: Action & { kind: 'move' },
  plan: Plan,
) {
  if (!game.moveSchema.safeParse(action.move).success) return false;
  const source = new DrawStream(plan.seeds);
  try {
    const { stakes } = game.applyAction(rules, state, action, source);
    const paysFromStack = game.getSeatingRules(rules).buyIn !== null;
    return paysFromStack || stakes.reduce((sum, { stake }) => sum + stake, 0) <= plan.available;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (source.wordsUsed > 0) throw new Error('A refused move drew from the stream.', { cause: error });
    return false;
  }
}
