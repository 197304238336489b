import { deduplicate } from '#core/common';
import { type ScheduledTask, deleteTask, scheduleTask } from '#platform/scheduler';
import { appendEvent } from '#platform/events';
import { type TableSnapshot, createSnapshot, type TableChange } from './table-snapshot.js';
import { applyAction, evaluateAction, freezeSeedsOnce } from './round-executor.js';
import { getNextRevealTime, revealAllSeeds, revealDueSeeds } from './seed-reveals.js';
import type { Seat } from './seat.js';
import { leaveTable, vacateSeat } from './seating.js';
import type { LockedTable } from './locked-table.js';
import { dealHand, prepareDeal, sitOut } from './stacks.js';
import { type Table, getTableWorkflowId } from './table.js';
import { GameTableEntity } from './game-table.entity.js';

const listIdleSeats = (lockedTable: LockedTable): Seat[] =>
  lockedTable.seats.filter((seat) => !lockedTable.isInPlay(seat));

const listExpiredSeats = (lockedTable: LockedTable): Seat[] =>
  listIdleSeats(lockedTable).filter(({ leavesAt }) => leavesAt <= lockedTable.tx.now);

function createTableTask({ id, roomId, game }: Table, dueAt: number): ScheduledTask {
  return {
    workflowId: getTableWorkflowId(game, roomId, id),
    workflowType: 'table',
    subjectId: id,
    roomId,
    game,
    dueAt,
  };
}

function getNextDueTime(lockedTable: LockedTable): number | null {
  const { table } = lockedTable;
  const times = [
    table.deadline,
    getNextRevealTime(table),
    ...listIdleSeats(lockedTable).map(({ leavesAt }) => leavesAt),
  ];
  const earliest = Math.min(...times.map((time) => time ?? Infinity));
  return earliest === Infinity ? null : earliest;
}

/** Runs `work`, frees expired seats, updates the deal deadline, and appends one event. */
export function applyTableChange(lockedTable: LockedTable, kind: TableChange, work: () => void): TableSnapshot {
  const { tx, table } = lockedTable;
  const previousPlayerIds = lockedTable.seats.map(({ playerId }) => playerId);
  work();
  const isDrained = table.mode === 'DRAINING' && !lockedTable.runningRound;
  for (const seat of isDrained ? lockedTable.seats : listExpiredSeats(lockedTable)) vacateSeat(lockedTable, seat);
  if (!lockedTable.runningRound) prepareDeal(lockedTable);
  if (lockedTable.seats.length === 0) {
    revealAllSeeds(tx, table);
    if (isDrained || !table.isDefault)
      tx.update(GameTableEntity, table, { mode: 'CLOSED', closedAt: table.closedAt ?? tx.now });
  }

  tx.update(GameTableEntity, table, { lastEvent: table.lastEvent + 1 });
  const affectedPlayerIds = deduplicate([...previousPlayerIds, ...lockedTable.seats.map(({ playerId }) => playerId)]);
  const snapshot = createSnapshot(table, {
    change: kind,
    now: tx.now,
    seats: lockedTable.seats,
    isPlayable: lockedTable.findCurrentRules() !== undefined,
    nextCommitment: lockedTable.nextSeed.commitment,
    wallets: affectedPlayerIds.map((playerId) => lockedTable.getWalletForDisplay(playerId)),
  });
  appendEvent(tx, table.id, table.lastEvent, snapshot);
  return snapshot;
}

/** Signals the workflow only if work is due before its timer fires, so steady play sends Temporal nothing. */
export function rescheduleIfEarlier(lockedTable: LockedTable): void {
  const { tx, table, context } = lockedTable;
  // With no work left, one last check lets the workflow complete.
  const dueAt = getNextDueTime(lockedTable) ?? (table.nextCheckAt === null ? Infinity : tx.now);
  if (dueAt >= (table.nextCheckAt ?? Infinity)) return;
  tx.update(GameTableEntity, table, { nextCheckAt: dueAt });
  context.workflows.rescheduleAndSignal(tx, createTableTask(table, dueAt));
}

export function handleTimeout(lockedTable: LockedTable): void {
  const { runningRound, game } = lockedTable;
  if (!runningRound) {
    dealHand(lockedTable);
    return;
  }
  const resolvedRules = lockedTable.getRoundRules(runningRound);
  const timedOutSeat = game.getPendingTurn(resolvedRules.rules, runningRound.state)?.seat ?? null;
  if (resolvedRules.seating.buyIn && timedOutSeat !== null)
    sitOut(lockedTable, resolvedRules, lockedTable.getSeatByNumber(timedOutSeat));
  freezeSeedsOnce(lockedTable, runningRound);
  applyAction(
    lockedTable,
    runningRound,
    evaluateAction(lockedTable, resolvedRules, runningRound.state, { kind: 'timeout' }),
    null,
  );
}

/** Applies a leave command for each suspended player. */
export function removeSuspendedPlayers(lockedTable: LockedTable): void {
  const seats = lockedTable.seats.filter(({ suspended, status }) => suspended && status !== 'LEAVING');
  if (seats.length > 0)
    applyTableChange(lockedTable, 'LEFT', () => seats.forEach(({ playerId }) => leaveTable(lockedTable, playerId)));
}

/**
 * A future check is never postponed, even if its deadline was cancelled. Otherwise a player could signal the
 * workflow without limit by alternating bet and take-down, or sitting in and out.
 */
function getNextCheckTime(lockedTable: LockedTable): number | null {
  const { nextCheckAt } = lockedTable.table;
  const dueAt = getNextDueTime(lockedTable);
  return dueAt !== null && nextCheckAt !== null && nextCheckAt > lockedTable.tx.now
    ? Math.min(dueAt, nextCheckAt)
    : dueAt;
}

/** Returns the time of the next check, or null if the workflow can complete. */
export async function processDeadlines(lockedTable: LockedTable): Promise<number | null> {
  const { tx, table } = lockedTable;
  removeSuspendedPlayers(lockedTable);
  if (table.deadline !== null && table.deadline <= tx.now)
    applyTableChange(lockedTable, 'DEADLINE', () => handleTimeout(lockedTable));
  else if (listExpiredSeats(lockedTable).length > 0) applyTableChange(lockedTable, 'LEFT', () => undefined);
  await revealDueSeeds(tx, table);

  const nextCheckAt = getNextCheckTime(lockedTable);
  tx.update(GameTableEntity, table, { nextCheckAt });
  const task = createTableTask(table, nextCheckAt ?? tx.now);
  if (nextCheckAt === null) deleteTask(tx, task.workflowId);
  else scheduleTask(tx, task);
  return nextCheckAt;
}
