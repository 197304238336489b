import { integerTextSchema, parseInput } from '#core/common';
import { computeCommitment, type DrawSource, DrawStream } from '#core/fairness';
import type { DrawGame, Game, TableGame } from '#core/games';
import { createRecordingSource, type Draw } from '#core/verifier';
import type { Findings } from './report.js';
import { replayTypedMoves } from './typed-round.js';

type FieldReader = (name: string) => string;
type RoundFindings = Pick<Findings, 'checks' | 'steps'>;

function computeDrawRound(game: DrawGame, getField: FieldReader, source: DrawSource): RoundFindings {
  const rules = game.rulesSchema.parse({});
  const outcome = game.draw(rules, source);
  const checks = [{ title: 'Outcome under the standard rules', passed: true, detail: game.describeOutcome(outcome) }];
  if (!getField('stake')) return { checks };
  const wager = {
    selection: game.parseSelection(getField('selection').trim().toLowerCase() || 'spin'),
    stake: parseInput(integerTextSchema, getField('stake'), 'stake'),
  };
  const detail = `returns ${game.calculatePayout(rules, outcome, wager)}`;
  return { checks: [...checks, { title: `${wager.stake} on ${wager.selection}`, passed: true, detail }] };
}

function computeTableRound(game: TableGame, getField: FieldReader, source: DrawSource): RoundFindings {
  const { steps, errorMessage, isOver } = replayTypedMoves(
    game,
    { moves: getField('moves'), stacks: getField('stacks') },
    source,
  );
  const detail = errorMessage ?? (isOver ? 'the round is over' : 'the round goes on: add its next move');
  return { steps, checks: [{ title: 'Moves under the standard rules', passed: !errorMessage, detail }] };
}

/** Computes a round from the form's fields. */
export function computeFindings(game: Game, getField: FieldReader): Findings {
  const [serverSeed = '', stated] = ['serverSeed', 'commitment'].map((name) => getField(name).trim().toLowerCase());
  const nonce = parseInput(integerTextSchema, getField('nonce'), 'nonce');
  const stream = new DrawStream({ serverSeed, clientSeed: getField('clientSeed'), nonce });
  const draws: Draw[] = [];
  const source = createRecordingSource(stream, draws);
  const roundFindings =
    game.shape === 'draw' ? computeDrawRound(game, getField, source) : computeTableRound(game, getField, source);
  const commitment = computeCommitment(serverSeed);
  const passed = !stated || stated === commitment;
  const detail = passed ? commitment : `computed ${commitment}, not ${stated}`;
  const checks = [{ title: 'SHA-256 of the server seed', passed, detail }, ...roundFindings.checks];
  return {
    verdict: checks.every((check) => check.passed) ? 'COMPUTED' : 'FAILED',
    checks,
    draws,
    steps: roundFindings.steps,
  };
}
