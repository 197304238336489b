import { parseInput, Refusal } from '#core/common';
import type { DrawSource } from '#core/fairness';
import type { TableGame } from '#core/games';
import { toCanonicalJson, type Check, checkPayout, compareValues } from './check.js';
import type { Receipt } from './receipt.js';
import { simulateTimeouts, type Replay, replayRound } from './replay.js';

type Play = NonNullable<Receipt['play']>;

function getPlay({ play }: Receipt): Play {
  if (!play) throw new Refusal('INVALID_INPUT', 'receipt.play: a receipt of this game lists its moves');
  return play;
}

/** A player who first bet after the first deal or roll had no part in the round's client seed. */
export function joinedAfterSeedsFixed({ play }: Receipt): boolean {
  if (!play || play.setup.stacks.length > 0) return false;
  return play.actions.find((action) => action.kind === 'timeout' || 'isOwn' in action)?.kind === 'timeout';
}

function checkBets(receipt: Receipt, { seat, actions }: Play, { bets }: Replay): Check[] {
  const own = bets.filter((bet) => (seat === null ? 'isOwn' in (actions[bet.actionIndex] ?? {}) : bet.seat === seat));
  const list = (stakes: readonly { stake: number; selection: string }[]): string =>
    stakes.map(({ stake, selection }) => `${stake} on ${selection}`).join(', ') || 'none';
  const staked = compareValues('Your stakes', list(own), list(receipt.bets));
  if (!staked.passed) return [staked];
  return receipt.bets.map((stated, index) => {
    const { status = 'OPEN', returned = null } = own[index] ?? {};
    return returned === null ? checkPayout(stated, 'REFUNDED', stated.stake) : checkPayout(stated, status, returned);
  });
}

export function checkTableRound(game: TableGame, rules: unknown, receipt: Receipt, source: DrawSource): Check[] {
  const play = getPlay(receipt);
  const actions = play.actions.map((action, index) =>
    action.kind === 'move'
      ? { ...action, move: parseInput(game.moveSchema, action.move, `receipt.play.actions[${index}].move`) }
      : action,
  );
  let draws = 0;
  const countingSource: DrawSource = { nextInt: (bound) => (draws++, source.nextInt(bound)) };
  let replayed: Replay;
  try {
    replayed = replayRound(game, rules, { setup: play.setup, actions }, countingSource);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ title: 'Moves', passed: false, detail: `one does not fit what was drawn: ${error.message}` }];
  }

  const { state } = replayed;
  const checkView = (title: string, view: unknown, stated: unknown): Check => {
    const check = compareValues(title, toCanonicalJson(view), toCanonicalJson(stated));
    return check.passed && view !== null ? { ...check, detail: game.describeResult(view) } : check;
  };
  const finalStatus = draws > 0 ? 'SETTLED' : 'EMPTY';
  const isOver = game.getPendingTurn(rules, state) === null;
  // A round can be voided while only other players' bets stand, and those are not in the receipt.
  const mayBeVoid = !isOver || actions.some(({ kind }) => kind === 'unseen_bet');
  const status = !isOver || (mayBeVoid && receipt.status === 'VOIDED') ? 'VOIDED' : finalStatus;
  const ownView = play.seat === null ? null : game.getPlayerView(rules, state, { seat: play.seat, available: 0 });
  return [
    compareValues(`Replay of ${actions.length} actions`, status.toLowerCase(), receipt.status.toLowerCase()),
    checkView('Outcome', status === 'SETTLED' ? game.getPlayerView(rules, state, null) : null, receipt.outcome),
    ...(ownView === null ? [] : [checkView('The hand as you saw it', ownView, play.ownView)]),
    ...(status === 'VOIDED'
      ? [checkView('Voided; would have drawn', simulateTimeouts(game, rules, state, source), receipt.wouldHaveDrawn)]
      : []),
    ...checkBets(receipt, play, replayed),
  ];
}
