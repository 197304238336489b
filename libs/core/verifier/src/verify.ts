import { checkPlainData, parseInput, quoteText, Refusal, toInputRefusal } from '#core/common';
import { combineClientSeeds, computeCommitment, type DrawSource, DrawStream, type DrawSeeds } from '#core/fairness';
import { findGame } from '#core/games';
import { type Check, compareValues } from './check.js';
import { checkDrawRound } from './draw-checks.js';
import { type Receipt, receiptSchema } from './receipt.js';
import { joinedAfterSeedsFixed, checkTableRound } from './table-checks.js';
import { getTrustedInputs, type TrustedInputs } from './trusted-inputs.js';

export interface Draw {
  readonly bound: number;
  readonly value: number;
}

export interface Verification {
  /** UNREVEALED: nothing can be checked until the server seed is revealed. */
  readonly verdict: 'VERIFIED' | 'FAILED' | 'UNREVEALED';
  readonly receipt: Receipt;
  readonly checks: readonly Check[];
  readonly draws: readonly Draw[];
  readonly trusted: TrustedInputs;
}

/** Wraps `source`, and appends each draw to `draws`. */
export function createRecordingSource(source: DrawSource, draws: Draw[]): DrawSource {
  return {
    nextInt(bound) {
      const value = source.nextInt(bound);
      draws.push({ bound, value });
      return value;
    },
  };
}

function checkSeeds(receipt: Receipt, seeds: DrawSeeds): Check[] {
  const { commitment, shared } = receipt;
  const checks = [compareValues('SHA-256 of the server seed', computeCommitment(seeds.serverSeed), commitment)];
  if (!shared) return checks;
  const clientSeeds = shared.clientSeeds ?? [];
  const included = shared.ownSeed !== null && clientSeeds.includes(shared.ownSeed);
  return [
    ...checks,
    compareValues("SHA-256 of the players' seeds", combineClientSeeds(clientSeeds), seeds.clientSeed),
    joinedAfterSeedsFixed(receipt)
      ? { title: 'Your seed', passed: true, detail: 'not among them: you first bet after they were fixed' }
      : { title: 'Your seed is among them', passed: included, detail: quoteText(shared.ownSeed ?? '') },
    compareValues('Nonce', '0', String(seeds.nonce)),
  ];
}

/** Recomputes a round from its receipt alone. Throws a Refusal if the input is not a receipt. */
export function verifyReceipt(input: unknown): Verification {
  checkPlainData(input, 'receipt');
  const receipt = parseInput(receiptSchema, input, 'receipt');
  const game = findGame(receipt.game);
  if (!game) throw new Refusal('INVALID_INPUT', `receipt.game: ${quoteText(receipt.game)} is not a game`);
  const { data: rules, error } = game.rulesSchema.safeParse(receipt.rules);
  const trusted = getTrustedInputs(game, receipt, rules ?? receipt.rules);
  if (error) {
    const refusal = toInputRefusal(error.issues, ['receipt', 'rules']);
    // An unknown key may come from a later release. Any other issue means rules that no room can publish.
    if (error.issues.some(({ code }) => code === 'unrecognized_keys')) throw refusal;
    const checks = [{ title: 'Rules', passed: false, detail: refusal.message }];
    return { verdict: 'FAILED', receipt, checks, draws: [], trusted };
  }
  const { serverSeed, clientSeed, nonce } = receipt;
  if (serverSeed === null || clientSeed === null)
    return { verdict: 'UNREVEALED', receipt, checks: [], draws: [], trusted };

  const seeds = { serverSeed, clientSeed, nonce };
  const draws: Draw[] = [];
  const source = createRecordingSource(new DrawStream(seeds), draws);
  if (game.shape === 'draw' && receipt.play)
    throw new Refusal('INVALID_INPUT', `receipt.play: ${game.id} has no moves`);
  const roundChecks =
    game.shape === 'draw'
      ? checkDrawRound(game, rules as never, receipt, source)
      : checkTableRound(game, rules, receipt, source);
  const checks = [...checkSeeds(receipt, seeds), ...roundChecks];
  return { verdict: checks.every(({ passed }) => passed) ? 'VERIFIED' : 'FAILED', receipt, checks, draws, trusted };
}
