import { assert, assertDefined } from '#core/common';
import { DrawStream } from '#core/fairness';
import type { Action, Transition } from '#core/games';
import type { RoundStatus } from '#core/verifier';
import {
  appendBetEvent,
  type Bet,
  createSeed,
  endRound,
  openRound,
  refundBets,
  type Seed,
  settleBets,
  takeStakes,
  freezeClientSeeds,
  listFirstClientSeeds,
  SeedEntity,
  RoundActionEntity,
} from '#domain/wagering';
import { deferSeedReveal } from './seed-reveals.js';
import type { LoadedRound, LockedTable, ResolvedRules } from './locked-table.js';
import { type TableRound, type RoundState, GameTableEntity } from './game-table.entity.js';
import { SeatEntity } from './seat.entity.js';

// Every deal, move, timeout and departure goes through this file: `evaluateAction` decides, `applyAction` writes.

export interface EvaluatedAction {
  readonly action: Action;
  readonly transition: Transition;
  readonly wordsUsed: number;
}

/** Who made a move or left. */
export interface Actor {
  readonly playerId: string;
  readonly requestId: string | null;
  readonly clientSeed?: string;
}

const getRoundState = ({ table }: LockedTable): RoundState =>
  assertDefined(table.roundState, () => `roundState of tableId=${table.id}`);

/** Runs the engine and changes nothing. With no round running, `state` is that of the one that would open. */
export function evaluateAction(
  lockedTable: LockedTable,
  { rules }: ResolvedRules,
  state: unknown,
  action: Action,
): EvaluatedAction {
  const { runningRound, nextSeed, game } = lockedTable;
  const { serverSeed, clientSeed }: Seed = runningRound?.seed ?? nextSeed;
  const nonce = runningRound?.round.nonce ?? nextSeed.nextNonce;
  const resumeAt = runningRound ? getRoundState(lockedTable).wordsUsed : 0;
  const stream = new DrawStream({ serverSeed, clientSeed: clientSeed ?? '', nonce }, resumeAt);
  const transition = game.applyAction(rules, state, action, stream);
  assert(clientSeed !== null || stream.wordsUsed === 0, 'nothing is drawn before the client seeds are frozen');
  return { action, transition, wordsUsed: stream.wordsUsed };
}

/** The round takes the seed whose commitment the table has been showing. */
export function openTableRound(
  lockedTable: LockedTable,
  { room }: ResolvedRules,
  state: unknown,
  dealtIn: TableRound['dealtIn'],
): LoadedRound {
  const { tx, table, nextSeed: seed } = lockedTable;
  const round = openRound(tx, { game: table.game, room, seed, tableId: table.id });
  if (table.ownerId === null) {
    lockedTable.nextSeed = createSeed(tx);
    tx.update(GameTableEntity, table, { nextSeedId: lockedTable.nextSeed.id });
  }
  const { id, rulesVersion, status } = round;
  const publicRound = { id, rulesVersion, status, commitment: seed.commitment, serverSeed: null, voidReason: null };
  const roundState = { round: { ...publicRound, actionCount: 0, dealtIn }, state, wordsUsed: 0, moveCounts: {} };
  tx.update(GameTableEntity, table, { roundId: id, roundState, deadline: null });
  return (lockedTable.loadedRound = { round, seed, bets: [], room, state });
}

/** A shared round stops collecting client seeds when its betting first closes. */
export function freezeSeedsOnce({ tx }: LockedTable, loadedRound: LoadedRound): void {
  if (loadedRound.seed.clientSeed === null) freezeClientSeeds(tx, loadedRound, listFirstClientSeeds(loadedRound.bets));
}

export function applyAction(
  lockedTable: LockedTable,
  loadedRound: LoadedRound,
  { action, transition, wordsUsed }: EvaluatedAction,
  actor: Actor | null,
): void {
  const { tx, table, game } = lockedTable;
  const resolvedRules = lockedTable.getRoundRules(loadedRound);
  const { round, moveCounts } = getRoundState(lockedTable);
  const playerId = actor?.playerId ?? null;
  const hasStake = transition.stakes.length > 0;
  tx.insert(RoundActionEntity, { roundId: round.id, number: round.actionCount, playerId, hasStake, action });
  applyStakesAndPayouts(lockedTable, loadedRound, resolvedRules, transition, actor);

  loadedRound.state = transition.state;
  const pendingTurn = game.getPendingTurn(resolvedRules.rules, transition.state);
  const keepsDeadline = !transition.advanced && table.deadline !== null;
  tx.update(GameTableEntity, table, {
    revision: table.revision + Number(transition.advanced),
    deadline: keepsDeadline ? table.deadline : tx.now + (pendingTurn?.timeoutMs ?? 0),
    roundState: {
      round: { ...round, actionCount: round.actionCount + 1 },
      state: transition.state,
      wordsUsed,
      moveCounts: playerId === null ? moveCounts : { ...moveCounts, [playerId]: (moveCounts[playerId] ?? 0) + 1 },
    },
  });
  if (pendingTurn) return;
  if (wordsUsed === 0) finishRound(lockedTable, loadedRound, { status: 'EMPTY' });
  else
    finishRound(lockedTable, loadedRound, {
      status: 'SETTLED',
      outcome: game.getPlayerView(resolvedRules.rules, transition.state, null),
    });
}

function applyStakesAndPayouts(
  lockedTable: LockedTable,
  loadedRound: LoadedRound,
  { room, seating }: ResolvedRules,
  transition: Transition,
  actor: Actor | null,
): void {
  const { tx, context } = lockedTable;
  const { round, bets } = loadedRound;
  const fundingSource = seating.buyIn ? 'stack' : 'wallet';
  const newBets = transition.stakes.flatMap((wager) => {
    assert(wager.position === round.betCount, 'the engine and the round number their bets alike');
    const wallet = lockedTable.getLockedWallet(lockedTable.getSeatByNumber(wager.seat).playerId);
    const requester = fundingSource === 'wallet' ? actor : null;
    const clientSeed = loadedRound.seed.clientSeed === null ? requester?.clientSeed : undefined;
    return takeStakes(tx, round, {
      wallet,
      wagers: [wager],
      requestId: requester?.requestId ?? null,
      clientSeed,
      fundingSource,
    });
  });
  bets.push(...newBets);
  if (fundingSource === 'wallet') {
    for (const [playerId, playerBets] of Map.groupBy(newBets, (bet) => bet.playerId)) {
      appendBetEvent(tx, lockedTable.getLockedWallet(playerId), 'BETS_PLACED', playerBets);
    }
  }

  const settlements = transition.payouts.map(({ position, returned, refunded }) => {
    return {
      bet: assertDefined(bets[position], () => `bet at position=${position} of roundId=${round.id}`),
      returned,
      refunded,
    };
  });
  settleBets(tx, round, context.wallets, settlements, { room, fundingSource });
  if (fundingSource === 'wallet') return;
  for (const { bet, returned } of settlements) {
    const seat = assertDefined(lockedTable.findSeat(bet.playerId), `seat of playerId=${bet.playerId}`);
    tx.update(SeatEntity, seat, {
      stack: assertDefined(seat.stack, `stack of seatId=${seat.id}`) - bet.stake + returned,
    });
  }
}

/** Refunds the open bets. It reads no rules, so it works when they are invalid. */
export function voidTableRound(lockedTable: LockedTable, loadedRound: LoadedRound, voidReason: string): void {
  const { tx, table, context } = lockedTable;
  const isOpen = ({ status }: Bet): boolean => status === 'OPEN';
  refundBets(tx, loadedRound.round, context.wallets, loadedRound.bets.filter(isOpen));
  tx.update(GameTableEntity, table, { revision: table.revision + 1 });
  finishRound(lockedTable, loadedRound, { status: 'VOIDED', voidReason });
}

function finishRound(
  lockedTable: LockedTable,
  loadedRound: LoadedRound,
  ending: { status: RoundStatus; outcome?: unknown; voidReason?: string },
): void {
  const { tx, table, context } = lockedTable;
  const { round, seed, bets } = loadedRound;
  const roundState = getRoundState(lockedTable);
  const { dealtIn } = roundState.round;
  freezeSeedsOnce(lockedTable, loadedRound);
  endRound(tx, round, bets, ending);
  if (dealtIn.length > 0) deferSeedReveal(tx, table, seed);
  else if (table.ownerId === null) tx.update(SeedEntity, seed, { revealedAt: tx.now });

  const serverSeed = seed.revealedAt === null ? null : seed.serverSeed;
  const ended = { ...roundState.round, status: round.status, voidReason: round.voidReason, serverSeed };
  tx.update(GameTableEntity, table, {
    deadline: null,
    roundState: { ...roundState, round: ended, state: null, moveCounts: {} },
  });
  const players = new Set([...bets, ...dealtIn].map(({ playerId }) => playerId));
  for (const seat of lockedTable.seats) {
    if (seat.status !== 'PLAYING' || !players.has(seat.playerId)) continue;
    tx.update(SeatEntity, seat, { leavesAt: tx.now + context.settings.idleSeatMs });
  }
}
