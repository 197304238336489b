import { clientSeedSchema, parseInput, assertDefined, Refusal } from '#core/common';
import { sortInDealingOrder, getNextButton } from '#core/games';
import {
  checkStakeAllowed,
  recordDealtSeats,
  reserveStack,
  findDealRestriction,
  freezeClientSeeds,
} from '#domain/wagering';
import { applyAction, evaluateAction, openTableRound } from './round-executor.js';
import type { Seat } from './seat.js';
import { isGuest, vacateSeat } from './seating.js';
import type { LockedTable, ResolvedRules } from './locked-table.js';
import { GameTableEntity } from './game-table.entity.js';
import { SeatEntity } from './seat.entity.js';

// Commands and dealing for games with a buy-in.

const MIN_PLAYERS = 2;

const getStack = ({ id, stack }: Seat): number => assertDefined(stack, `stack of seatId=${id}`);
const getBuyInRules = ({ room, seating }: ResolvedRules): NonNullable<ResolvedRules['seating']['buyIn']> =>
  assertDefined(seating.buyIn, `buy-in rules for roomId=${room.roomId}`);
const listReadySeats = ({ seats }: LockedTable): Seat[] =>
  seats.filter(({ status, stack }) => status === 'PLAYING' && stack);

export function sitOut({ tx }: LockedTable, resolvedRules: ResolvedRules, seat: Seat): void {
  if (seat.status !== 'PLAYING') return;
  tx.update(SeatEntity, seat, { status: 'SITTING_OUT', leavesAt: tx.now + getBuyInRules(resolvedRules).sitOutLimitMs });
}

function sitIn({ tx, context }: LockedTable, seat: Seat): void {
  tx.update(SeatEntity, seat, { status: 'PLAYING', leavesAt: tx.now + context.settings.idleSeatMs });
}

/** It takes effect from the next deal. */
export function setSittingOut(lockedTable: LockedTable, playerId: string, isOut: boolean): void {
  const seat = lockedTable.requireSeat(playerId);
  const resolvedRules = lockedTable.requireCurrentRules();
  if (isOut) {
    sitOut(lockedTable, resolvedRules, seat);
    return;
  }
  if (seat.stack === 0) throw new Refusal('NOT_ON_OFFER', 'Your stack is empty. Top up to play on.');
  const refusal = findDealRestriction(
    lockedTable.tx,
    lockedTable.getLockedWallet(playerId),
    resolvedRules.room,
    lockedTable.game.id,
  );
  if (refusal) throw refusal;
  sitIn(lockedTable, seat);
}

export function setClientSeed(lockedTable: LockedTable, playerId: string, clientSeed: string): void {
  const seat = lockedTable.requireSeat(playerId);
  lockedTable.tx.update(SeatEntity, seat, { clientSeed: parseInput(clientSeedSchema, clientSeed, 'clientSeed') });
}

export function topUp(lockedTable: LockedTable, playerId: string, chips: number): void {
  const { tx, table, game } = lockedTable;
  const seat = lockedTable.requireSeat(playerId);
  if (lockedTable.isInPlay(seat))
    throw new Refusal('ROUND_IN_PROGRESS', 'You are in a hand. Top up when it has ended.');
  const resolvedRules = lockedTable.requireCurrentRules();
  const { min, max } = getBuyInRules(resolvedRules);
  const stack = getStack(seat);
  const minTopUp = stack === 0 ? min : 1;
  if (chips < minTopUp || chips > max - stack) {
    const allowed = stack < max ? `takes ${minTopUp} to ${max - stack} more, not ${chips}` : 'takes no more';
    throw new Refusal('STAKE_OUT_OF_RANGE', `Top-ups stop at ${max} chips, so your stack of ${stack} ${allowed}.`);
  }
  const wallet = lockedTable.getLockedWallet(playerId);
  checkStakeAllowed(tx, wallet, { room: resolvedRules.room, game: game.id, amount: chips });

  reserveStack(tx, wallet, `${seat.id}.${table.lastEvent}`, chips);
  tx.update(SeatEntity, seat, { stack: stack + chips });
  if (stack === 0 || seat.status === 'PLAYING') sitIn(lockedTable, seat);
}

/** Between hands: sits out empty stacks, and keeps a deal deadline while a deal is possible. */
export function prepareDeal(lockedTable: LockedTable): void {
  const { tx, table, game } = lockedTable;
  const resolvedRules = lockedTable.findCurrentRules();
  let deadline = null;
  if (resolvedRules?.seating.buyIn) {
    for (const seat of lockedTable.seats) if (seat.stack === 0) sitOut(lockedTable, resolvedRules, seat);
    const dealTurn = game.getPendingTurn(
      resolvedRules.rules,
      game.createState(resolvedRules.rules, { isPrivate: false, stacks: [] }),
    );
    const canDeal = table.mode === 'OPEN' && listReadySeats(lockedTable).length >= MIN_PLAYERS;
    if (canDeal)
      deadline = table.deadline ?? tx.now + assertDefined(dealTurn, `deal timeout of game=${game.id}`).timeoutMs;
  }
  if (deadline !== table.deadline) tx.update(GameTableEntity, table, { deadline });
}

/** Since the buy-in, a player may have set a limit or left the location, or the cashier may have been enabled. */
function excludeIneligiblePlayers(lockedTable: LockedTable, resolvedRules: ResolvedRules): void {
  const { tx, context, game, seats } = lockedTable;
  if (context.settings.separatesGuests && !seats.every(isGuest)) {
    for (const guest of seats.filter(isGuest)) vacateSeat(lockedTable, guest);
  }
  for (const seat of listReadySeats(lockedTable)) {
    if (findDealRestriction(tx, lockedTable.getLockedWallet(seat.playerId), resolvedRules.room, game.id))
      sitOut(lockedTable, resolvedRules, seat);
  }
}

export function dealHand(lockedTable: LockedTable): void {
  const { tx, table, game } = lockedTable;
  const resolvedRules = lockedTable.findCurrentRules();
  if (!resolvedRules) return;
  if (resolvedRules.room.stopReason !== undefined) {
    // The deadline restarts, so play resumes automatically when the suspension ends.
    tx.update(GameTableEntity, table, { deadline: null });
    return;
  }
  excludeIneligiblePlayers(lockedTable, resolvedRules);
  const ready = listReadySeats(lockedTable).map((seat) => ({
    seat: seat.number,
    playerId: seat.playerId,
    chips: getStack(seat),
    clientSeed: assertDefined(seat.clientSeed, `client seed of seatId=${seat.id}`),
  }));
  if (ready.length < MIN_PLAYERS) return;

  const button = getNextButton(ready, table.button);
  const dealt = sortInDealingOrder(ready, button);
  const state = game.createState(resolvedRules.rules, {
    isPrivate: false,
    stacks: dealt.map(({ seat, chips }) => ({ seat, chips })),
  });
  const dealtIn = dealt.map(({ seat, playerId }) => ({ seat, playerId }));
  const clientSeeds = dealt.map(({ clientSeed }) => clientSeed);
  const loadedRound = openTableRound(lockedTable, resolvedRules, state, dealtIn);
  tx.update(GameTableEntity, table, { button });
  recordDealtSeats(tx, loadedRound.round.id, dealt);
  freezeClientSeeds(tx, loadedRound, clientSeeds);
  applyAction(lockedTable, loadedRound, evaluateAction(lockedTable, resolvedRules, state, { kind: 'timeout' }), null);
}
