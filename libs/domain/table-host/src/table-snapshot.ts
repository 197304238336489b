import { type Balance, getMaximumDailyLoss, type Wallet } from '#domain/ledger';
import { getEffectiveLimits } from '#domain/players';
import type { TableMode } from '#domain/wagering';
import type { Seat } from './seat.js';
import type { Table } from './table.js';
import { type TableRound } from './game-table.entity.js';
import { type SeatStatus } from './seat.entity.js';

export type TableChange =
  'JOINED' | 'LEFT' | 'SEAT_CHANGED' | 'MOVE' | 'DEADLINE' | 'VOIDED' | 'MODE_CHANGED' | 'CLOSED';

export interface SeatView {
  readonly number: number;
  readonly player: { readonly id: string; readonly name: string };
  readonly status: SeatStatus;
  readonly stack: number | null;
  readonly leavesAt: number;
}

export interface StakeableBalance extends Balance {
  /** What the player's own limits leave of `available`. */
  readonly stakeable: number;
}

/**
 * A table's state, and the payload of its events. It contains no card and no secret seed: each viewer's cards come
 * from replaying the round's first `actionCount` actions.
 */
export interface TableSnapshot {
  readonly number: number;
  /** Null in a snapshot. */
  readonly change: TableChange | null;
  readonly rulesVersion: number;
  /** Whether a new round could open. */
  readonly isPlayable: boolean;
  readonly isClosed: boolean;
  readonly mode: TableMode;
  readonly revision: number;
  readonly deadline: number | null;
  readonly nextCommitment: string;
  readonly seats: readonly SeatView[];
  readonly round: TableRound | null;
  /** By player. Each is shown to its owner alone. */
  readonly wallets: Readonly<Record<string, StakeableBalance>>;
}

interface SnapshotDetails extends Pick<TableSnapshot, 'change' | 'isPlayable' | 'nextCommitment'> {
  readonly now: number;
  readonly seats: readonly Seat[];
  readonly wallets: readonly Wallet[];
}

function toStakeableBalance(wallet: Wallet, now: number): StakeableBalance {
  const { available, reserved } = wallet;
  const { dailyLoss, breakEndsAt } = getEffectiveLimits(wallet.limits, now);
  const allowed = breakEndsAt === null ? (dailyLoss ?? Infinity) - getMaximumDailyLoss(wallet, now) : 0;
  return { available, reserved, stakeable: Math.max(Math.min(available, allowed), 0) };
}

export function toSeatViews(seats: readonly Seat[]): SeatView[] {
  return seats
    .map(({ number, playerId, name, status, stack, leavesAt }) => {
      return { number, player: { id: playerId, name }, status, stack, leavesAt };
    })
    .sort((a, b) => a.number - b.number);
}

export function createSnapshot(
  table: Table,
  { change, isPlayable, nextCommitment, now, seats, wallets }: SnapshotDetails,
): TableSnapshot {
  return {
    number: table.lastEvent,
    change,
    rulesVersion: table.rulesVersion,
    isPlayable: isPlayable && table.mode === 'OPEN',
    isClosed: table.closedAt !== null,
    mode: table.mode,
    revision: table.revision,
    deadline: table.deadline,
    nextCommitment,
    seats: toSeatViews(seats),
    round: table.roundState?.round ?? null,
    wallets: Object.fromEntries(wallets.map((wallet) => [wallet.playerId, toStakeableBalance(wallet, now)])),
  };
}
