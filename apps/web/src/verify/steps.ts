import type { DrawSource } from '#core/fairness';
import type { Action, TableGame } from '#core/games';
import { createRecordingSource, type Draw, replayRound, type RoundScript } from '#core/verifier';
import { formatEnumName } from '../ui/format.js';
import { getGameVerifier } from './game-verifiers.js';

/** One action of a round, with its draws, the resulting table and its payouts. */
export interface Step {
  readonly action: string;
  readonly draws: readonly Draw[];
  readonly table: string;
  readonly chips: readonly string[];
}

export interface Round {
  readonly game: TableGame;
  readonly rules: unknown;
  readonly script: RoundScript;
  /** The seats whose hole cards are shown before any showdown. */
  readonly revealedSeats: readonly number[];
  /** Each move is applied to the seat to act, whichever seat it names. */
  readonly usesPendingSeat?: boolean;
}

function describeAction(game: TableGame, action: Action): string {
  if (action.kind === 'timeout') return 'The table acts on its clock';
  if (action.kind === 'leave') return `Seat ${action.seat} leaves`;
  const { type, ...operands } = action.move as { type: string };
  const description = getGameVerifier(game).describeMove?.(action.move);
  const details = description
    ? [description]
    : Object.entries(operands).map(([name, value]) => `${name} ${String(value)}`);
  return `Seat ${action.seat}: ${[formatEnumName(type), ...details].join(', ')}`;
}

function describeTable({ game, rules, revealedSeats }: Round, state: unknown): string {
  const view = game.getPlayerView(rules, state, null);
  const seatViews = revealedSeats.map((seat) => ({
    seat,
    view: game.getPlayerView(rules, state, { seat, available: 0 }),
  }));
  return getGameVerifier(game).describeTable?.(view, seatViews) ?? game.describeResult(view);
}

/** Replays a round and appends to `steps`, so that the steps before a refused move are kept. */
export function replayWithSteps(round: Round, source: DrawSource, steps: Step[]): unknown {
  const { game, rules, script } = round;
  const stakes = new Map<number, string>();
  const applyAndRecordAction: TableGame['applyAction'] = (_rules, state, input) => {
    const seatToAct = round.usesPendingSeat ? game.getPendingTurn(rules, state)?.seat : null;
    const action = typeof seatToAct === 'number' ? { ...input, seat: seatToAct } : input;
    const draws: Draw[] = [];
    const step = game.applyAction(rules, state, action, createRecordingSource(source, draws));
    for (const { position, seat, stake, selection } of step.stakes) {
      stakes.set(position, `Seat ${seat}'s ${stake} on ${selection}`);
    }
    steps.push({
      action: describeAction(game, action),
      draws,
      table: step.advanced || draws.length > 0 ? describeTable(round, step.state) : '',
      chips: step.payouts.map(
        ({ position, returned, refunded }) =>
          `${stakes.get(position) ?? ''} ${refunded ? 'is refunded' : `returns ${returned}`}`,
      ),
    });
    return step;
  };
  return replayRound({ ...game, applyAction: applyAndRecordAction }, rules, script, source).state;
}
