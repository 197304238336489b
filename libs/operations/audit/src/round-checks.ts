import { isDeepStrictEqual } from 'node:util';
import { assertDefined } from '#core/common';
import { combineClientSeeds, type DrawSource } from '#core/fairness';
import type { DrawGame, DrawRules, Game, TableGame } from '#core/games';
import { replayRound, getSettledStatus } from '#core/verifier';
import { type Bet, formatBetId, type Round, getRoundSetup, createDrawStream } from '#domain/wagering';
import type { Finding } from './finding.js';
import type { StoredRound } from './stored-rounds.js';

type BetResult = Pick<Bet, 'status' | 'returned'>;

interface Recomputed {
  /** Null if the round has none. */
  readonly outcome: unknown;
  /** Undefined for a bet that the seeds and moves have not decided. */
  getBetResult(bet: Bet): BetResult | undefined;
}

const UNDECIDED: BetResult = { status: 'OPEN', returned: null };

const NO_DRAWS: DrawSource = {
  nextInt() {
    throw new Error('it drew before it had a client seed');
  },
};

/** A large round is paid or refunded in several transactions, and ends with the last. */
const awaitsChunk = ({ endedAt }: Round, { status }: Bet): boolean => endedAt === null && status === 'OPEN';

function redraw(game: DrawGame, rules: DrawRules, { round }: StoredRound, source: DrawSource): Recomputed {
  const outcome = round.status === 'DRAWN' || round.status === 'SETTLED' ? game.draw(rules, source) : null;
  return {
    outcome,
    getBetResult(bet) {
      // Only a shared round lets a player cancel.
      if (round.playerId === null && bet.status === 'REFUNDED') return { status: 'REFUNDED', returned: bet.stake };
      if (round.status !== 'SETTLED' || awaitsChunk(round, bet)) return undefined;
      const returned = game.calculatePayout(rules, outcome, bet);
      return { status: getSettledStatus(bet.stake, returned), returned };
    },
  };
}

function replayMoves(game: TableGame, rules: unknown, { round, record }: StoredRound, source: DrawSource): Recomputed {
  const script = { setup: getRoundSetup(round, record), actions: record.actions.map(({ action }) => action) };
  const { state, bets } = replayRound(game, rules, script, source);
  return {
    outcome: round.status === 'SETTLED' ? game.getPlayerView(rules, state, null) : null,
    getBetResult({ position, stake, selection }) {
      const replayed = bets[position];
      if (replayed?.stake !== stake || replayed.selection !== selection)
        throw new Error(`no move staked bet ${position}`);
      return replayed.status === 'OPEN' ? undefined : replayed;
    },
  };
}

/**
 * Recomputes a round from its seeds, revealed or not, and returns the check for each of its bets.
 * What it adds to `finding` names rows, and never a seed or a card.
 */
export function checkRound(stored: StoredRound, game: Game, rules: unknown, finding: Finding): (bet: Bet) => void {
  const { round } = stored;
  const seed = assertDefined(stored.seed, `seedId=${round.seedId}`);
  const source = seed.clientSeed === null ? NO_DRAWS : createDrawStream(round, seed);
  const recomputed =
    game.shape === 'draw' ? redraw(game, rules as DrawRules, stored, source) : replayMoves(game, rules, stored, source);

  if (round.playerId === null && seed.clientSeed !== (round.clientSeeds && combineClientSeeds(round.clientSeeds))) {
    finding.add(`round ${round.id} has a client seed that does not follow from its players' seeds`);
  }
  if (!isDeepStrictEqual(recomputed.outcome, round.outcome)) {
    finding.add(`round ${round.id} has an outcome that does not follow from its seeds`);
  }
  return (bet) => {
    const isRefunded = round.status === 'VOIDED' && !awaitsChunk(round, bet);
    const undecided = isRefunded ? { status: 'REFUNDED', returned: bet.stake } : UNDECIDED;
    const { status, returned } = recomputed.getBetResult(bet) ?? undecided;
    if (status === bet.status && returned === bet.returned) return;
    finding.add(
      `bet ${formatBetId(bet)} is ${bet.status} with ${bet.returned ?? '-'}, not ${status} with ${returned ?? '-'}`,
    );
  };
}
