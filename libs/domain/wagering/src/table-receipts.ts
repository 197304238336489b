import type { DrawSource } from '#core/fairness';
import type { TableGame } from '#core/games';
import { simulateTimeouts, type Receipt, type ReceiptAction, replayRound } from '#core/verifier';
import { type PlayRecord, getRoundSetup } from './play-record.js';
import type { Round } from './round.js';

interface TableReceiptParts {
  readonly game: TableGame;
  readonly rules: unknown;
  readonly round: Round;
  readonly record: PlayRecord;
  /** Null until the round has ended. */
  readonly source: DrawSource | null;
  readonly isRevealed: boolean;
}

/** In a game with private bets, another player's action shows only that a bet was placed. */
function listVisibleActions(playerId: string, game: TableGame, { actions }: PlayRecord): ReceiptAction[] {
  return actions.flatMap(({ action, playerId: actor, hasStake }): ReceiptAction[] => {
    if (action.kind === 'timeout') return [action];
    if (actor === playerId) return [{ ...action, isOwn: true }];
    if (!game.unseenBets) return [action];
    return hasStake ? [{ kind: 'unseen_bet' }] : [];
  });
}

/** What a table game adds to one player's receipt. */
export function buildTableReceiptFields(
  playerId: string,
  parts: TableReceiptParts,
): Pick<Receipt, 'play' | 'wouldHaveDrawn'> {
  const { game, rules, round, record, source, isRevealed } = parts;
  const seat = record.dealt.find((dealt) => dealt.playerId === playerId)?.seat ?? null;
  const script = { setup: getRoundSetup(round, record), actions: listVisibleActions(playerId, game, record) };
  if (!source) return { play: { ...script, seat, ownView: null }, wouldHaveDrawn: null };
  const { state } = replayRound(game, rules, script, source);
  return {
    play: { ...script, seat, ownView: seat === null ? null : game.getPlayerView(rules, state, { seat, available: 0 }) },
    wouldHaveDrawn: round.status === 'VOIDED' && isRevealed ? simulateTimeouts(game, rules, state, source) : null,
  };
}
