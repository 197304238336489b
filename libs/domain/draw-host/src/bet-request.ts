import { checkStake, clientSeedSchema, parseInput, Refusal, type StakeLimits } from '#core/common';
import type { DrawGame, Wager } from '#core/games';
import { type LockedWallet, type IdempotentRequest, createIdempotentRequest } from '#domain/ledger';
import type { UnverifiedPrincipal } from '#domain/players';
import type { RulesVersion } from '#domain/rooms';
import type { Bet, Round, Seed } from '#domain/wagering';

/** The most wagers in one request. */
export const MAX_WAGERS = 200;

export interface BetInput {
  readonly room: string;
  readonly requestId: string;
  readonly clientSeed?: string | null;
  readonly expectedCommitment?: string | null;
}

export interface BetRequest extends IdempotentRequest, UnverifiedPrincipal {
  readonly game: DrawGame;
  readonly input: BetInput;
  readonly wagers: readonly Wager[];
}

/** A request that is not a repeat, with its wallet locked. */
export interface BetContext {
  readonly request: BetRequest;
  readonly room: RulesVersion;
  readonly wallet: LockedWallet;
  /** The player's active seed. */
  readonly seed: Seed;
}

export interface PlaceBetResult {
  readonly round: Round;
  readonly seed: Seed;
  readonly bets: readonly Bet[];
}

/** An invalid selection is refused later, after the request id has been looked up. */
function normalizeSelection(game: DrawGame, selection: string): string {
  try {
    return game.parseSelection(selection);
  } catch {
    return selection;
  }
}

export function createBetRequest(
  bettor: UnverifiedPrincipal,
  game: DrawGame,
  input: BetInput,
  wagers: readonly Wager[],
): BetRequest {
  const { playerId, unconfirmedHash } = bettor;
  const { room, requestId, clientSeed } = input;
  if (wagers.length < 1 || wagers.length > MAX_WAGERS) {
    throw new Refusal('INVALID_INPUT', `A request carries 1 to ${MAX_WAGERS} bets, not ${wagers.length}.`);
  }
  const stakes = wagers.map(({ selection, stake }) => [normalizeSelection(game, selection), stake]);
  const { fingerprint } = createIdempotentRequest(playerId, requestId, [game.id, room, stakes, clientSeed ?? null]);
  return { playerId, unconfirmedHash, requestId, fingerprint, game, input, wagers };
}

export function validateWagers({ game, wagers }: BetRequest, limits: StakeLimits): Wager[] {
  return wagers.map(({ selection, stake }) => {
    const stored = game.parseSelection(selection);
    checkStake(stake, limits);
    return { selection: stored, stake };
  });
}

export function parseClientSeed({ input, requestId }: BetRequest): string {
  return parseInput(clientSeedSchema, input.clientSeed ?? requestId, 'clientSeed');
}
