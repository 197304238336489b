import { integerTextSchema, parseInput, quoteText, splitWords } from '#core/common';
import type { DrawSource } from '#core/fairness';
import type { Action, TableGame } from '#core/games';
import { type Receipt, receiptSchema } from '#core/verifier';
import { getGameVerifier } from './game-verifiers.js';
import { replayWithSteps, type Step } from './steps.js';

/** NaN, which every schema refuses, unless `text` is digits only. */
const parseInteger = (text: string): number => integerTextSchema.safeParse(text).data ?? NaN;

function parseMove(game: TableGame, input: string): unknown {
  const [type = '', ...rest] = splitWords(input);
  const [amount = '', ...selection] = rest;
  let move: object = rest.length > 0 ? { type, amount } : { type };
  if (type === 'bet') {
    move = { type, stake: parseInteger(amount), ...(selection.length > 0 && { selection: selection.join(' ') }) };
  }
  const verifier = getGameVerifier(game);
  const parsed = game.moveSchema.safeParse(verifier.parseMove?.(type, rest, parseInteger) ?? move);
  if (parsed.success) return parsed.data;
  throw new Error(`${quoteText(input.trim())} is not a move. Write them like this: ${verifier.exampleMoves ?? ''}`);
}

function parseStacks(input: string): NonNullable<Receipt['play']>['setup']['stacks'] {
  const stacks = splitWords(input).map((chips, seat) => ({ seat, chips: parseInteger(chips) }));
  if (stacks.length < 2) throw new Error('A hand needs the stacks of at least two players.');
  return parseInput(receiptSchema.shape.play.unwrap().shape.setup.shape.stacks, stacks, 'stacks');
}

/** Replays typed moves under the default rules. With a buy-in, each move is made by the seat to act. */
export function replayTypedMoves(
  game: TableGame,
  input: { moves: string; stacks: string },
  source: DrawSource,
): { steps: Step[]; errorMessage?: string; isOver: boolean } {
  const rules = game.rulesSchema.parse({});
  const hasStacks = game.getSeatingRules(rules).buyIn !== null;
  const stacks = hasStacks ? parseStacks(input.stacks) : [];
  const moves = input.moves.split(/[,;\n]/).filter((move) => move.trim());
  const actions = moves.map((move): Action => ({ kind: 'move', seat: 0, move: parseMove(game, move) }));
  const script = {
    setup: { isPrivate: !hasStacks, stacks },
    actions: hasStacks ? [{ kind: 'timeout' as const }, ...actions] : actions,
  };
  const steps: Step[] = [];
  const round = { game, rules, script, revealedSeats: stacks.map(({ seat }) => seat), usesPendingSeat: true };
  try {
    return { steps, isOver: game.getPendingTurn(rules, replayWithSteps(round, source, steps)) === null };
  } catch (error) {
    const refusedMove = moves[steps.length - (hasStacks ? 1 : 0)] ?? '';
    return {
      steps,
      isOver: false,
      errorMessage: `${quoteText(refusedMove.trim())} cannot be played: ${(error as Error).message}`,
    };
  }
}
