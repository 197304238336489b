import { type Api, subscribe } from './api.js';
import { formatChips, formatEnumName, formatSeconds, getDurationMs } from './format.js';
import {
  BET,
  type Bet,
  type Position,
  type Round,
  type TableView,
  TRANSFER,
  type Transfer,
  WALLET,
  type Wallet,
} from './fragments.js';
import { type Document, graphql, mergeFragments, type ResultOf } from './graphql.js';
import { createMessage, type Message } from './message.js';
import {
  formatBalance,
  formatBalanceEvent,
  formatOutcome,
  formatSettlement,
  formatTransfer,
  type OutcomeFormat,
} from './results.js';
import type { TableAdapter } from './table-adapter.js';

interface WatchedTable {
  readonly adapter: TableAdapter;
  view: TableView;
  unsubscribe(): void;
}

type GameOutcomes = readonly { readonly id: string; readonly outcome?: OutcomeFormat }[];

/** Has the bets' outcome fields of every game. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- inferred from the document
const createEventsDocument = (games: GameOutcomes) =>
  graphql(
    `
      subscription ($after: String) {
        playerEvents(after: $after) {
          cursor
          kind
          chips
          bets {
            ...Bet
            round {
              outcome {
                ...GameOutcome
              }
            }
          }
          transfer {
            ...Transfer
          }
          wallet {
            ...Wallet
          }
        }
      }
    `,
    [
      BET,
      TRANSFER,
      WALLET,
      mergeFragments(
        'GameOutcome',
        'Outcome',
        games.flatMap(({ outcome }) => outcome?.fragment ?? []),
      ),
    ],
  );

type PlayerEvent = ResultOf<ReturnType<typeof createEventsDocument>>['playerEvents'];

/** Queues `compose` behind the running command, and sends the player its message. */
type Enqueue = (compose: () => Message | undefined) => void;

const serializeView = (adapter: TableAdapter, view: TableView): string =>
  JSON.stringify([view.round?.id, adapter.render(view)]);

/** Reports each result once, whether a command's response or an event delivers it first. */
export class ResultNotifier {
  readonly tables = new Map<string, WatchedTable>();
  /** The ids of open bets and pending transfers. */
  private readonly pendingIds = new Set<string>();
  private readonly reportedIds = new Set<string>();
  private unsubscribeFromEvents = (): void => undefined;

  constructor(
    private readonly api: Api,
    private readonly games: GameOutcomes,
    private readonly enqueue: Enqueue,
    private readonly isOfInterest: (bet: Bet) => boolean,
  ) {}

  /** Whether a result is due that needs no move from the player. */
  get awaitsResult(): boolean {
    return this.pendingIds.size > 0;
  }

  start(after: string): void {
    this.unsubscribeFromEvents = this.subscribeToEvents(createEventsDocument(this.games), { after }, (event) =>
      this.reportEvent(event),
    );
  }

  stop(): void {
    this.unsubscribeFromEvents();
    for (const id of this.tables.keys()) this.unwatchTable(id);
  }

  reportBet(bet: Bet, wallet: Wallet, choices: readonly string[]): Message {
    const { id, status, round, stake, selection, placedAt } = bet;
    if (status !== 'OPEN') {
      this.takeUnreported([bet]);
      return createMessage(...this.formatRound(round), ...formatSettlement([bet], wallet));
    }
    this.pendingIds.add(id);
    const remainingMs = getDurationMs(placedAt, round.closesAt ?? placedAt);
    return {
      lines: [
        `${formatChips(stake)} on ${formatEnumName(selection)}. The result comes in ${formatSeconds(remainingMs)}.`,
        formatBalance(wallet),
      ],
      choices,
      deadline: Date.now() + remainingMs,
    };
  }

  reportTransfer(transfer: Transfer): string {
    if (transfer.status === 'PENDING') this.pendingIds.add(transfer.id);
    else this.pendingIds.delete(transfer.id);
    return formatTransfer(transfer);
  }

  /** Subscribes from `view`. Bets that are already settled in it are not reported. */
  watchTable(adapter: TableAdapter, view: TableView): void {
    if (this.tables.has(view.id)) return;
    this.takeUnreported(view.myBets);
    this.subscribeToTable(adapter, view);
  }

  /** Renders the response to a command. Earlier events are dropped, since it already shows their effect. */
  reportTable(adapter: TableAdapter, view: TableView): Message {
    const previous = this.tables.get(view.id)?.view;
    this.subscribeToTable(adapter, view);
    return this.renderTable(adapter, view, previous);
  }

  /** Unsubscribes from the table. Later results are reported from the player's events. */
  reportLeaving(view: TableView): string[] {
    this.unwatchTable(view.id);
    const open = view.myBets.filter(({ status }) => status === 'OPEN');
    const settled = formatSettlement(this.takeUnreported(view.myBets), null);
    return open.length > 0
      ? [...settled, 'The table plays out what you have standing, and pays your wallet.']
      : settled;
  }

  private unwatchTable(id: string): void {
    this.tables.get(id)?.unsubscribe();
    this.tables.delete(id);
  }

  private subscribeToTable(adapter: TableAdapter, view: TableView): void {
    this.unwatchTable(view.id);
    const watched: WatchedTable = {
      adapter,
      view,
      unsubscribe: this.subscribeToEvents(adapter.subscription, { table: view.id, after: view.cursor }, (next) => {
        if (this.tables.get(view.id) !== watched) return undefined;
        const previous = watched.view;
        watched.view = next;
        if (next.mySeat === null)
          return createMessage(`Your ${formatEnumName(adapter.gameId)} seat is given up.`, ...this.reportLeaving(next));
        return serializeView(adapter, next) === serializeView(adapter, previous)
          ? undefined
          : this.renderTable(adapter, next, previous);
      }),
    };
    this.tables.set(view.id, watched);
  }

  private formatRound(round: Round): string[] {
    return formatOutcome(round, this.games.find(({ id }) => id === round.game)?.outcome);
  }

  private subscribeToEvents<Event extends { cursor: string }, Variables>(
    document: Document<Record<string, Event>, Variables>,
    variables: NoInfer<Variables>,
    compose: (event: Event) => Message | undefined,
  ): () => void {
    return subscribe(this.api, document, variables, {
      onEvent: (event) =>
        this.enqueue(() => {
          const message = compose(event);
          return message && { ...message, cursor: event.cursor };
        }),
      onError: ({ message }) =>
        this.enqueue(() => {
          this.pendingIds.clear();
          return createMessage(`Live results have stopped: ${message} Bets still settle; see "history".`);
        }),
    });
  }

  private renderTable(adapter: TableAdapter, view: TableView, previous?: TableView): Message {
    const { lines, choices } = adapter.render(view);
    const settled = this.takeUnreported(view.myBets);
    const remainingMs = view.deadline && !view.isPrivate ? getDurationMs(view.serverTime, view.deadline) : undefined;
    const rollsBefore = previous?.round?.id === view.round?.id ? previous && adapter.getRollCount?.(previous) : 0;
    const rolled = (adapter.getRollCount?.(view) ?? 0) > (rollsBefore ?? 0);
    return {
      lines: [
        ...(view.round?.voidReason ? [`The round was voided: ${view.round.voidReason}`] : []),
        ...lines,
        ...(settled.length > 0 ? formatSettlement(settled, view.wallet) : []),
        ...(remainingMs === undefined ? [] : [`The table moves on in ${formatSeconds(remainingMs)}.`]),
      ],
      choices,
      seen: { [view.id]: view.revision },
      deadline: remainingMs === undefined ? undefined : Date.now() + remainingMs,
      rolled,
      isMinor: choices.length === 0 && settled.length === 0 && !rolled && !view.round?.voidReason,
    };
  }

  private reportEvent(event: PlayerEvent): Message | undefined {
    const { bets, transfer, wallet } = event;
    if (transfer && transfer.status !== 'PENDING')
      return createMessage(this.reportTransfer(transfer), formatBalance(wallet));
    const round = bets[0]?.round;
    // A watched table reports its own results, after the cards or dice that explain them.
    const isWatched = [...this.tables.values()].some(({ adapter }) => adapter.gameId === round?.game);
    const shouldReport = !isWatched && event.kind !== 'BETS_PLACED' && bets.some(this.isOfInterest);
    const settled = shouldReport ? this.takeUnreported(bets) : [];
    if (round && settled.length > 0)
      return createMessage(...this.formatRound(round), ...formatSettlement(settled, wallet));
    const lines = formatBalanceEvent(event);
    return lines.length > 0 ? { lines } : undefined;
  }

  private takeUnreported(positions: readonly Position[]): Position[] {
    const unreported = positions.filter(({ id, status }) => status !== 'OPEN' && !this.reportedIds.has(id));
    for (const { id } of unreported) {
      this.reportedIds.add(id);
      this.pendingIds.delete(id);
    }
    return unreported;
  }
}
