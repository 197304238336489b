import { encodeCursor } from '#platform/events';
import type { TableGame, Viewer } from '#core/games';
import type { Balance } from '#domain/ledger';
import type { BetStatus } from '#core/verifier';
import { type Bet, formatBetId, type TableMode } from '#domain/wagering';
import type { TableSnapshot, SeatView, TableChange } from './table-snapshot.js';
import type { Table } from './table.js';
import { type TableRound } from './game-table.entity.js';

export type PlacedBet = Pick<Bet, 'playerId' | 'position' | 'selection' | 'stake' | 'status' | 'returned'>;

/** A round as of some action. `state` is secret. */
export interface ReplayedRound {
  readonly state: unknown;
  readonly bets: readonly PlacedBet[];
}

export interface TimedSnapshot {
  readonly table: Pick<Table, 'id' | 'roomId' | 'ownerId'>;
  readonly snapshot: TableSnapshot;
  readonly at: number;
  /** If absent, the round is replayed. */
  readonly replayedRound?: ReplayedRound;
}

export interface TableBet {
  readonly id: string;
  readonly position: number;
  readonly selection: string;
  readonly stake: number;
  readonly status: BetStatus;
  readonly returned: number | null;
}

/** An allow-list of what one viewer sees of a table. */
export interface TableView<View = unknown> {
  readonly id: string;
  readonly room: string;
  readonly rulesVersion: number;
  readonly isPrivate: boolean;
  readonly isClosed: boolean;
  readonly mode: TableMode;
  readonly change: TableChange | null;
  readonly revision: number;
  readonly deadline: number | null;
  readonly seatToAct: number | null;
  readonly nextCommitment: string;
  readonly seatCount: number;
  readonly seats: readonly SeatView[];
  readonly mySeat: number | null;
  readonly round: TableRound | null;
  readonly myBets: readonly TableBet[];
  readonly wallet: Balance | null;
  readonly cursor: string;
  readonly serverTime: number;
  /** The latest round, running or ended. The game's initial state if there is none, or it was voided. */
  readonly play: View;
  /** The source of the viewer's offers: `play` while its round runs, and otherwise the round that a bet would open. */
  readonly offering: View;
}

export interface ViewContext<View> {
  readonly game: TableGame<unknown, unknown, unknown, View>;
  /** Those of the next round. */
  readonly rules: unknown;
  readonly round?: ReplayedRound & { readonly rules: unknown };
}

export function toTableView<View>(
  timedSnapshot: TimedSnapshot,
  viewContext: ViewContext<View>,
  playerId: string | null,
): TableView<View> {
  const { table, snapshot, at } = timedSnapshot;
  const { game, rules } = viewContext;
  const { round } = snapshot;
  const isPrivate = table.ownerId !== null;
  const seat = snapshot.seats.find(({ player }) => player.id === playerId);
  const wallet = snapshot.wallets[playerId ?? ''] ?? null;
  const available = seat?.status === 'PLAYING' ? (wallet?.stakeable ?? 0) : 0;
  const createViewer = (number: number | undefined): Viewer | null =>
    number === undefined ? null : { seat: number, available };

  // Cards belong to whoever was dealt them, not to whoever has that seat now.
  const dealtIn = round?.dealtIn ?? [];
  const viewer = createViewer(
    dealtIn.length > 0 ? dealtIn.find((dealt) => dealt.playerId === playerId)?.seat : seat?.number,
  );
  const visibleRound = round?.status === 'VOIDED' ? undefined : viewContext.round;
  const runningRound = round?.status === 'OPEN' ? visibleRound : undefined;
  const mayOpen = snapshot.isPlayable && seat?.status === 'PLAYING';
  const createInitialView = (): View =>
    game.getPlayerView(
      rules,
      game.createState(rules, { isPrivate, stacks: [] }),
      mayOpen ? createViewer(seat.number) : null,
    );
  const play = visibleRound ? game.getPlayerView(visibleRound.rules, visibleRound.state, viewer) : createInitialView();

  return {
    id: table.id,
    room: table.roomId,
    rulesVersion: runningRound && round ? round.rulesVersion : snapshot.rulesVersion,
    isPrivate,
    isClosed: snapshot.isClosed,
    mode: snapshot.mode,
    change: snapshot.change,
    revision: snapshot.revision,
    deadline: snapshot.deadline,
    seatToAct: runningRound ? (game.getPendingTurn(runningRound.rules, runningRound.state)?.seat ?? null) : null,
    nextCommitment: snapshot.nextCommitment,
    seatCount: isPrivate ? 1 : game.getSeatingRules(rules).seats,
    seats: snapshot.seats,
    mySeat: seat?.number ?? null,
    round,
    myBets: round && viewContext.round ? toTableBets(round, viewContext.round.bets, playerId) : [],
    wallet,
    cursor: encodeCursor(table.id, snapshot.number),
    serverTime: at,
    play,
    offering: runningRound || !visibleRound ? play : createInitialView(),
  };
}

function toTableBets(
  { id: roundId, status: roundStatus }: TableRound,
  bets: ReplayedRound['bets'],
  playerId: string | null,
): TableBet[] {
  return bets
    .filter((bet) => bet.playerId === playerId)
    .map(({ position, selection, stake, status, returned }) => {
      const ending =
        status === 'OPEN' && roundStatus === 'VOIDED'
          ? { status: 'REFUNDED' as const, returned: stake }
          : { status, returned };
      return { id: formatBetId({ roundId, position }), position, selection, stake, ...ending };
    });
}
