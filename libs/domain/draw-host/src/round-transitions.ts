import { assertDefined } from '#core/common';
import type { Transaction } from '#platform/database';
import { deleteTask, scheduleTask, type WorkflowScheduler } from '#platform/scheduler';
import { requireGameRules, type RoomService } from '#domain/rooms';
import {
  readFirstClientSeeds,
  createDrawStream,
  markRoundEnded,
  refundBets,
  settleBets,
  freezeClientSeeds,
  type SeededRound,
  lockSoloRound,
  readRounds,
  readSeed,
  RoundEntity,
  SeedEntity,
} from '#domain/wagering';
import { findGame } from '#core/games';
import { updatePaidPlayerStatistics, lockNextChunk } from './bet-chunks.js';
import { calculateSettlements } from './settlements.js';
import { getDrawGame, createRoundTask, findPace, getRoundWorkflowId } from './pacing.js';
import { enterPhase, lockSharedTable, openSharedRound, type SharedTable } from './shared-table.js';

// Each transition is one transaction's work on a locked paced round. The first chunk of a payout or refund sets the
// status to SETTLED or VOIDED, so that no paid bet lacks its outcome, and the last chunk sets `endedAt`.

export interface LockedRound extends SeededRound {
  /** Null for a one-player round. */
  readonly shared: SharedTable | null;
}

/** Undefined for an unknown round, a table game's round, or a shared round that is no longer its table's current one. */
export async function lockRound(tx: Transaction, roundId: string): Promise<LockedRound | undefined> {
  const solo = await lockSoloRound(tx, roundId);
  const [round] = solo ? [solo] : await readRounds(tx, [roundId]);
  if (!round || findGame(round.game)?.shape !== 'draw') return undefined;
  if (solo) return { round: solo, seed: await readSeed(tx, solo.seedId), shared: null };
  const shared = await lockSharedTable(tx, round.roomId, round.game);
  return shared.current?.round.id === roundId ? { ...shared.current, shared } : undefined;
}

async function closeBetting(tx: Transaction, locked: LockedRound): Promise<void> {
  if (locked.shared) freezeClientSeeds(tx, locked, await readFirstClientSeeds(tx, locked.round.id));
}

/** A task that is due now lets a workflow resume if this process dies, and is not overdue while chunks commit. */
function scheduleNextChunk(tx: Transaction, { round }: LockedRound): void {
  scheduleTask(tx, createRoundTask(round, tx.now));
}

function endWithoutOutcome(tx: Transaction, { round, seed, shared }: LockedRound, status: 'EMPTY' | 'VOIDED'): void {
  markRoundEnded(tx, round, { status });
  deleteTask(tx, getRoundWorkflowId(round));
  if (!shared) return;
  tx.update(SeedEntity, seed, { revealedAt: tx.now });
  enterPhase(tx, shared, 'IDLE');
}

/** Stores the outcome. A round with no open bet ends here. */
export async function drawRound(tx: Transaction, locked: LockedRound, rooms: RoomService): Promise<void> {
  const { round, seed, shared } = locked;
  await closeBetting(tx, locked);
  if (round.playerCount === 0) {
    endWithoutOutcome(tx, locked, 'EMPTY');
    return;
  }
  const game = getDrawGame(round);
  const rules = requireGameRules(await rooms.getRulesVersion(tx, round.roomId, round.rulesVersion), game);
  tx.update(RoundEntity, round, { status: 'DRAWN', outcome: game.draw(rules, createDrawStream(round, seed)) });
  if (shared) enterPhase(tx, shared, 'DRAWING');
}

export async function payNextChunk(tx: Transaction, locked: LockedRound, rooms: RoomService): Promise<void> {
  const { round, seed, shared } = locked;
  const game = getDrawGame(round);
  const room = await rooms.getRulesVersion(tx, round.roomId, round.rulesVersion);
  const rules = requireGameRules(room, game);
  const { resultWindowMs, renewalWindowMs } = assertDefined(rules.pace, `pace for roundId=${round.id}`);
  const isFirstChunk = round.status === 'DRAWN';
  const chunk = await lockNextChunk(tx, round.id);
  settleBets(tx, round, chunk.wallets, calculateSettlements(game, rules, round.outcome, chunk.bets), { room });
  await updatePaidPlayerStatistics(tx, round, chunk, isFirstChunk);
  if (!chunk.isLast) {
    if (isFirstChunk) tx.update(RoundEntity, round, { status: 'SETTLED' });
    scheduleNextChunk(tx, locked);
    return;
  }

  const resultEndsAt = tx.now + resultWindowMs;
  markRoundEnded(tx, round, { status: 'SETTLED', resultEndsAt, renewsAt: resultEndsAt + renewalWindowMs });
  if (!shared) {
    deleteTask(tx, getRoundWorkflowId(round));
    return;
  }
  tx.update(SeedEntity, seed, { revealedAt: tx.now });
  enterPhase(tx, shared, 'RESULT');
  scheduleTask(tx, createRoundTask(round, resultEndsAt));
}

/** Voids an open round and refunds its first chunk. It reads no rules, so it works when they are invalid. */
export async function beginVoid(tx: Transaction, locked: LockedRound, voidReason: string): Promise<void> {
  await closeBetting(tx, locked);
  tx.update(RoundEntity, locked.round, { status: 'VOIDED', voidReason });
  await refundNextChunk(tx, locked);
}

export async function refundNextChunk(tx: Transaction, locked: LockedRound): Promise<void> {
  const { bets, wallets, isLast } = await lockNextChunk(tx, locked.round.id);
  refundBets(tx, locked.round, wallets, bets);
  if (isLast) endWithoutOutcome(tx, locked, 'VOIDED');
  else scheduleNextChunk(tx, locked);
}

export function beginRenewal(tx: Transaction, { round, shared }: LockedRound): void {
  enterPhase(tx, assertDefined(shared, `the table of roundId=${round.id}`), 'RENEWAL');
  scheduleTask(tx, createRoundTask(round, assertDefined(round.renewsAt, `renewsAt of roundId=${round.id}`)));
}

/** Opens the table's next round, under the room's rules as they are now. */
export async function renewTable(
  tx: Transaction,
  { round, shared }: LockedRound,
  rooms: RoomService,
  workflows: WorkflowScheduler,
): Promise<void> {
  const table = assertDefined(shared, `the table of roundId=${round.id}`);
  const room = (await rooms.loadCurrentRules(tx, [round.roomId])).find(round.roomId);
  deleteTask(tx, getRoundWorkflowId(round));
  const canContinue = table.table.mode === 'OPEN' && room?.stopReason === undefined;
  if (canContinue && room && findPace(room, getDrawGame(round))) openSharedRound(tx, workflows, table, room);
  else enterPhase(tx, table, 'IDLE');
}
