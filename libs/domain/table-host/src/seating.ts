import { isDeepStrictEqual } from 'node:util';
import { clientSeedSchema, parseInput, Refusal } from '#core/common';
import { createId } from '#platform/database';
import { createSuspendedRefusal } from '#domain/players';
import { checkStakeAllowed, checkTableOpen, releaseStack, reserveStack } from '#domain/wagering';
import { consumeJoinToken } from './join-quota.js';
import { applyAction, evaluateAction } from './round-executor.js';
import type { JoiningPlayer, Seat } from './seat.js';
import type { LockedTable, ResolvedRules } from './locked-table.js';
import { requireActionWallets } from './wallet-locks.js';
import { SeatEntity } from './seat.entity.js';

export interface SeatInput {
  readonly requestId: string;
  /** Without one, the lowest free seat. */
  readonly seat?: number | null;
  /** For a game with a buy-in, as is `clientSeed`. */
  readonly buyIn?: number;
  readonly clientSeed?: string | null;
}

/** A checked request for a seat. */
export type SeatChoice = Pick<Seat, 'number' | 'stack' | 'clientSeed'>;

/** The parts of a LockedTable that exist before its row does. */
type SeatingContext = Pick<LockedTable, 'context' | 'seats' | 'game' | 'getLockedWallet'>;

export const isGuest = ({ kind }: Pick<Seat, 'kind'>): boolean => kind === 'GUEST';

function selectFreeSeat({ seats }: SeatingContext, { seating }: ResolvedRules, requested: number | null): number {
  const free = Array.from({ length: seating.seats }, (_, number) => number).filter((number) =>
    seats.every((seat) => seat.number !== number),
  );
  const number = requested ?? free[0];
  if (number === undefined) throw new Refusal('TABLE_FULL', `All ${seating.seats} seats are taken.`);
  if (free.includes(number)) return number;
  if (number >= 0 && number < seating.seats) throw new Refusal('TABLE_FULL', `Seat ${number} is taken.`);
  throw new Refusal('INVALID_INPUT', `seat: must be from 0 to ${seating.seats - 1}, not ${number}.`);
}

/** Refuses a seat that the player cannot have, and changes nothing. */
export function chooseSeat(
  seatingContext: SeatingContext,
  resolvedRules: ResolvedRules,
  player: JoiningPlayer,
  input: SeatInput,
): SeatChoice {
  const { tx, settings } = seatingContext.context;
  if (player.suspended) throw createSuspendedRefusal();
  const number = selectFreeSeat(seatingContext, resolvedRules, input.seat ?? null);
  if (player.seatCount >= settings.maxSeatsPerPlayer) {
    throw new Refusal('TOO_MANY_TABLES', `You can sit at ${settings.maxSeatsPerPlayer} tables at once. Leave one.`);
  }
  const { buyIn } = resolvedRules.seating;
  if (!buyIn) return { number, stack: null, clientSeed: null };

  if (settings.separatesGuests && seatingContext.seats.some((seat) => isGuest(seat) !== isGuest(player))) {
    throw new Refusal('NOT_ALLOWED', 'Guests and account holders do not play each other here. Open another table.');
  }
  const stack = input.buyIn ?? 0;
  if (stack < buyIn.min || stack > buyIn.max) {
    throw new Refusal('STAKE_OUT_OF_RANGE', `A buy-in is from ${buyIn.min} to ${buyIn.max} chips, not ${stack}.`);
  }
  const clientSeed = parseInput(clientSeedSchema, input.clientSeed ?? input.requestId, 'clientSeed');
  checkStakeAllowed(tx, seatingContext.getLockedWallet(player.id), {
    room: resolvedRules.room,
    game: seatingContext.game.id,
    amount: stack,
  });
  return { number, stack, clientSeed };
}

export function takeSeat(lockedTable: LockedTable, player: JoiningPlayer, choice: SeatChoice): void {
  const { tx, table, context } = lockedTable;
  const seat: Seat = {
    ...choice,
    id: createId(),
    tableId: table.id,
    playerId: player.id,
    name: player.name,
    kind: player.kind,
    suspended: player.suspended,
    status: 'PLAYING',
    leavesAt: tx.now + context.settings.idleSeatMs,
    leftAt: null,
  };
  tx.insert(SeatEntity, seat);
  lockedTable.seats.push(seat);
  player.seatCount++;
  if (seat.stack !== null) reserveStack(tx, lockedTable.getLockedWallet(player.id), seat.id, seat.stack);
}

export function joinTable(lockedTable: LockedTable, player: JoiningPlayer, input: SeatInput): void {
  const { tx, table, context } = lockedTable;
  checkTableOpen(table);
  const existingSeat = lockedTable.findSeat(player.id);
  if (!existingSeat) {
    const choice = chooseSeat(lockedTable, lockedTable.requireCurrentRules(), player, input);
    consumeJoinToken(context, lockedTable.getLockedWallet(player.id));
    takeSeat(lockedTable, player, choice);
  } else if (existingSeat.status === 'LEAVING' && existingSeat.stack === null) {
    consumeJoinToken(context, lockedTable.getLockedWallet(player.id));
    tx.update(SeatEntity, existingSeat, { status: 'PLAYING', leavesAt: tx.now + context.settings.idleSeatMs });
  } else {
    const until = existingSeat.status === 'LEAVING' ? ' until this hand ends' : '';
    throw new Refusal('ALREADY_SEATED', `You already have seat ${existingSeat.number} at this table${until}.`);
  }
}

/** The seat stays taken for as long as the round needs it. */
export function leaveTable(lockedTable: LockedTable, playerId: string): void {
  const { tx, runningRound } = lockedTable;
  const seat = lockedTable.requireSeat(playerId);
  if (runningRound && lockedTable.isInPlay(seat)) {
    const resolvedRules = lockedTable.getRoundRules(runningRound);
    const evaluated = evaluateAction(lockedTable, resolvedRules, runningRound.state, {
      kind: 'leave',
      seat: seat.number,
    });
    // A departure that changes nothing is not recorded, or leaving and rejoining could grow the round without limit.
    const changesRound = !isDeepStrictEqual(evaluated.transition.state, runningRound.state);
    if (changesRound) {
      requireActionWallets(lockedTable, resolvedRules, evaluated.transition);
      applyAction(lockedTable, runningRound, evaluated, { playerId, requestId: null });
    }
  }
  tx.update(SeatEntity, seat, { status: 'LEAVING', leavesAt: tx.now });
}

export function vacateSeat(lockedTable: LockedTable, seat: Seat): void {
  const { tx } = lockedTable;
  if (seat.stack !== null) releaseStack(tx, lockedTable.getLockedWallet(seat.playerId), seat.id, seat.stack);
  tx.update(SeatEntity, seat, { leftAt: tx.now, stack: seat.stack === null ? null : 0 });
  lockedTable.seats = lockedTable.seats.filter((other) => other !== seat);
}
