import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { sendCommand } from '../api/commands.js';
import type { Document } from '../api/graphql.js';
import { type ActionState, useAction } from '../api/hooks.js';
import { player, withheldPayouts } from '../api/session.js';
import { type BetStore, useBetStore } from '../play/bet-store.js';
import type { Seat, TableDocuments, TableMutation, TableView } from './api.js';
import { type AnimationStep, type AnimationQueue, useAnimationQueue } from './animation-queue.js';

export interface BoardProps<View, Rules> {
  readonly table: Table<View>;
  readonly rules: Rules;
}

export interface BuyInProps<Rules> {
  readonly rules: Rules;
  readonly label: string;
  readonly isBusy: boolean;
  readonly onBuy: (chips: number) => void;
}

/** A table game's configuration for the shared table pages. */
export interface TableGame<View, Rules> {
  readonly id: string;
  readonly documents: TableDocuments<View>;
  readonly rules: Document<{ room: { name: string; rules: Rules | null } | null }, { room: string }>;
  readonly tables: 'private' | 'shared' | 'both';
  /** In the order in which they are dealt or rolled. */
  readonly listAnimationSteps: (view: View) => AnimationStep[];
  readonly RulesPanel: FunctionComponent<{ rules: Rules }>;
  /** The felt and its controls. */
  readonly Board: FunctionComponent<BoardProps<View, Rules>>;
  /** The buy-in form, in a game with stacks. */
  readonly BuyIn?: FunctionComponent<BuyInProps<Rules>>;
  /** A seated player's buttons beside "Leave table". */
  readonly SeatActions?: FunctionComponent<{ table: Table<View> }>;
  /** Shown under a table, and under the list of tables. */
  readonly HandHistoryList?: FunctionComponent<{ version?: unknown }>;
}

export interface Table<View> extends AnimationQueue<View>, ActionState {
  readonly betStore: BetStore;
  /** The player's seat, unless they have none or are leaving it. */
  readonly seat: Seat | undefined;
  /** The commitment of the round that the next bet would join. */
  readonly commitment: string | undefined;
  /** False while a move is in flight or an animation is running. */
  readonly isReady: boolean;
  readonly sendMove: <Input>(
    document: TableMutation<View, Input>,
    input: Omit<NoInfer<Input>, 'requestId' | 'table'>,
  ) => void;
}

/** Longer than any animation. A payout that is still withheld after this belongs to another table. */
const WITHHOLD_TIMEOUT_MS = 15_000;

function useReveals(betStore: BetStore, { round, myBets, cursor }: TableView): void {
  useEffect(() => {
    betStore.revealBets(myBets.filter(({ status }) => status !== 'OPEN').map(({ id }) => id));
    if (round && round.status !== 'OPEN') betStore.finishRound(round.id);
  }, [betStore, cursor]);
  // After a reconnect, the view may skip the end of a round.
  useEffect(() => () => round && betStore.finishRound(round.id), [betStore, round?.id]);
  useEffect(() => {
    const withheldBetIds = [...withheldPayouts.value.keys()];
    if (withheldBetIds.length === 0) return;
    const timer = setTimeout(() => betStore.revealBets(withheldBetIds), WITHHOLD_TIMEOUT_MS);
    return () => clearTimeout(timer);
  }, [withheldPayouts.value]);
}

export function useTable<View extends TableView, Rules>(
  game: TableGame<View, Rules>,
  view: View,
  applyResponse: (response: View) => void,
): Table<View> {
  const betStore = useBetStore(view.room, game.id, { paysToStack: game.BuyIn !== undefined });
  const animation = useAnimationQueue(view, game.listAnimationSteps);
  const action = useAction();
  useReveals(betStore, animation.settled);
  const shared = view.round?.status === 'OPEN' ? view.round.commitment : view.nextCommitment;
  return {
    ...animation,
    ...action,
    betStore,
    seat: animation.settled.seats.find(({ number, status }) => number === view.mySeat && status !== 'LEAVING'),
    commitment: view.isPrivate ? player.value?.seedPair.commitment : shared,
    isReady: !action.isBusy && !animation.isAnimating,
    sendMove: (document, input) =>
      action.run(async () => applyResponse(await sendCommand(document, { ...input, table: view.id } as never))),
  };
}
