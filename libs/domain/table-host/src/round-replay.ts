import { assertDefined } from '#core/common';
import { DrawStream, type DrawSeeds } from '#core/fairness';
import type { Action, RoundSetup, Transition, TableGame } from '#core/games';
import { getSettledStatus } from '#core/verifier';
import type { DealtSeat, RoundActionEntity } from '#domain/wagering';
import type { PlacedBet, ReplayedRound } from './table-view.js';

/** The state after any action is rebuilt in fewer engine steps than this. */
export const CHECKPOINT_INTERVAL = 8;

export interface ReplaySetup {
  readonly game: TableGame;
  readonly rules: unknown;
  readonly isPrivate: boolean;
  readonly dealtSeats: readonly Omit<DealtSeat, 'clientSeed'>[];
}

export type RecordedAction = Pick<RoundActionEntity, 'playerId' | 'action'>;

interface Checkpoint {
  readonly state: unknown;
  readonly wordsUsed: number;
}

interface BetTimeline {
  readonly placedIndex: number;
  readonly open: PlacedBet;
  settlement?: { readonly actionIndex: number; readonly bet: PlacedBet };
}

/** A round that is replayed once, as its actions arrive, and can then be read as of any action. Holds secrets. */
export class RoundReplay {
  private readonly actions: Action[] = [];
  private readonly checkpoints: Checkpoint[];
  private readonly betsByPosition = new Map<number, BetTimeline>();
  private readonly betsByPlayer = new Map<string | null, BetTimeline[]>();
  private latest: Checkpoint;
  private seeds: DrawSeeds | undefined;

  constructor(private readonly setup: ReplaySetup) {
    const { game, rules, isPrivate, dealtSeats } = setup;
    const stacks: RoundSetup['stacks'] = dealtSeats.map(({ seat, chips }) => ({ seat, chips }));
    this.latest = { state: game.createState(rules, { isPrivate, stacks }), wordsUsed: 0 };
    this.checkpoints = [this.latest];
  }

  get actionCount(): number {
    return this.actions.length;
  }

  get isOver(): boolean {
    return this.setup.game.getPendingTurn(this.setup.rules, this.latest.state) === null;
  }

  /** `seeds` can change between calls: a shared round has no client seed until its first draw. */
  appendActions(actions: readonly RecordedAction[], seeds: DrawSeeds): void {
    this.seeds = seeds;
    const stream = new DrawStream(seeds, this.latest.wordsUsed);
    for (const { action, playerId } of actions) {
      const step = this.setup.game.applyAction(this.setup.rules, this.latest.state, action, stream);
      this.recordBets(step, playerId);
      this.actions.push(action);
      this.latest = { state: step.state, wordsUsed: stream.wordsUsed };
      if (this.actionCount % CHECKPOINT_INTERVAL === 0) this.checkpoints.push(this.latest);
    }
  }

  /** The state after `actionCount` actions, with the bets of `playerId` alone. */
  getReplayedRound(actionCount: number, playerId: string | null): ReplayedRound {
    const bets = (this.betsByPlayer.get(playerId) ?? [])
      .filter(({ placedIndex }) => placedIndex < actionCount)
      .map(({ open, settlement }) => (settlement && settlement.actionIndex < actionCount ? settlement.bet : open));
    return { state: this.getState(actionCount), bets };
  }

  private getState(actionCount: number): unknown {
    if (actionCount >= this.actionCount) return this.latest.state;
    const index = Math.floor(actionCount / CHECKPOINT_INTERVAL);
    const checkpoint = assertDefined(this.checkpoints[index], `the checkpoint at index=${index}`);
    const stream = new DrawStream(assertDefined(this.seeds, 'the seeds'), checkpoint.wordsUsed);
    const { game, rules } = this.setup;
    return this.actions
      .slice(index * CHECKPOINT_INTERVAL, actionCount)
      .reduce((state, action) => game.applyAction(rules, state, action, stream).state, checkpoint.state);
  }

  private recordBets({ stakes, payouts }: Transition, actorId: string | null): void {
    const actionIndex = this.actionCount;
    for (const { position, seat, selection, stake } of stakes) {
      const dealtSeat = this.setup.dealtSeats.find((dealt) => dealt.seat === seat);
      const playerId = assertDefined(dealtSeat?.playerId ?? actorId, `the owner of the bet at position=${position}`);
      const open: PlacedBet = { playerId, position, selection, stake, status: 'OPEN', returned: null };
      const history = { placedIndex: actionIndex, open };
      this.betsByPosition.set(position, history);
      this.betsByPlayer.getOrInsertComputed(playerId, () => []).push(history);
    }
    for (const { position, returned, refunded } of payouts) {
      const history = assertDefined(this.betsByPosition.get(position), `the bet at position=${position}`);
      const status = refunded ? 'REFUNDED' : getSettledStatus(history.open.stake, returned);
      history.settlement = { actionIndex, bet: { ...history.open, status, returned } };
    }
  }
}
