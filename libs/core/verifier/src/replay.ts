import { assertDefined, Refusal } from '#core/common';
import type { DrawSource } from '#core/fairness';
import type { Action, RoundSetup, Stake, TableGame } from '#core/games';
import { type BetStatus, getSettledStatus } from './receipt.js';

export interface RoundScript {
  readonly setup: RoundSetup;
  readonly actions: readonly (Action | { readonly kind: 'unseen_bet' })[];
}

export interface ReplayedBet extends Stake {
  /** The action that staked it. */
  readonly actionIndex: number;
  status: BetStatus;
  returned: number | null;
}

export interface Replay {
  readonly state: unknown;
  readonly bets: readonly ReplayedBet[];
}

/** Plays a round's actions through its engine. Throws a Refusal at one that the rules do not allow. */
export function replayRound(
  game: TableGame,
  rules: unknown,
  { setup, actions }: RoundScript,
  source: DrawSource,
): Replay {
  const bets = new Map<number, ReplayedBet>();
  let state = game.createState(rules, setup);
  actions.forEach((action, actionIndex) => {
    if (!game.getPendingTurn(rules, state))
      throw new Refusal('NOT_ON_OFFER', `Action ${actionIndex} comes after the end.`);
    if (action.kind === 'unseen_bet') {
      if (!game.unseenBets) throw new Refusal('NOT_ON_OFFER', `Every bet in ${game.id} lies open on the table.`);
      state = game.unseenBets.add(state);
      return;
    }
    const step = game.applyAction(rules, state, action, source);
    state = step.state;
    for (const stake of step.stakes)
      bets.set(stake.position, { ...stake, actionIndex, status: 'OPEN', returned: null });
    for (const { position, returned, refunded } of step.payouts) {
      const bet = assertDefined(bets.get(position), () => `bet at position=${position}`);
      Object.assign(bet, { returned, status: refunded ? 'REFUNDED' : getSettledStatus(bet.stake, returned) });
    }
  });
  return { state: game.unseenBets ? game.unseenBets.clear(state) : state, bets: [...bets.values()] };
}

/** The final public view if every remaining turn had timed out. */
export function simulateTimeouts(game: TableGame, rules: unknown, from: unknown, source: DrawSource): unknown {
  let state = from;
  while (game.getPendingTurn(rules, state)) ({ state } = game.applyAction(rules, state, { kind: 'timeout' }, source));
  return game.getPlayerView(rules, state, null);
}
