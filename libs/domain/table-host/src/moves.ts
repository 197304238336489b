import { clientSeedSchema, parseInput, Refusal } from '#core/common';
import { checkCommitment, checkStakeAllowed, checkTableOpen, sumStakes } from '#domain/wagering';
import { applyAction, evaluateAction, openTableRound } from './round-executor.js';
import type { LockedTable } from './locked-table.js';
import { requireActionWallets } from './wallet-locks.js';
import { SeatEntity } from './seat.entity.js';

/** These bound the size of a receipt. Past them, timeouts and departures still settle every stake. */
const MAX_MOVES_PER_PLAYER = 1_000;
const MAX_ACTIONS_PER_ROUND = 10_000;

export interface MoveInput {
  readonly table: string;
  readonly requestId: string;
  /** The table revision that the client saw. Optional for a bet. */
  readonly revision?: number | null;
  readonly clientSeed?: string | null;
  readonly expectedCommitment?: string | null;
}

function checkMoveIsCurrent({ table, runningRound, tx }: LockedTable, { revision }: MoveInput, isTurn: boolean): void {
  if ((revision ?? table.revision) !== table.revision) {
    const message = `This answers revision ${String(revision)}, and the table is at ${table.revision}. Look again.`;
    throw new Refusal('STALE_REVISION', message);
  }
  if (!runningRound || table.deadline === null || tx.now < table.deadline) return;
  if (isTurn) throw new Refusal('TURN_EXPIRED', 'The time for this turn has run out, so the table plays it.');
  throw new Refusal('BETTING_CLOSED', 'The betting window has ended. Wait for the deal or the roll.');
}

function checkMoveLimits({ table: { roundState }, runningRound }: LockedTable, playerId: string): void {
  if (!runningRound || !roundState) return;
  if (
    (roundState.moveCounts[playerId] ?? 0) < MAX_MOVES_PER_PLAYER &&
    roundState.round.actionCount < MAX_ACTIONS_PER_ROUND
  )
    return;
  throw new Refusal(
    'TABLE_FULL',
    `A round takes ${MAX_MOVES_PER_PLAYER} moves from a player and ${MAX_ACTIONS_PER_ROUND} in all. ` +
      'The table plays out what stands.',
  );
}

/** At a table with no round running, an accepted move opens one. */
export function makeMove(lockedTable: LockedTable, playerId: string, input: MoveInput, move: unknown): void {
  const { tx, table, game, runningRound, context } = lockedTable;
  const seat = lockedTable.requireSeat(playerId);
  const resolvedRules = runningRound ? lockedTable.getRoundRules(runningRound) : lockedTable.requireCurrentRules();
  const isPrivate = table.ownerId !== null;
  const state = runningRound ? runningRound.state : game.createState(resolvedRules.rules, { isPrivate, stacks: [] });
  const isTurn = typeof game.getPendingTurn(resolvedRules.rules, state)?.seat === 'number';
  checkMoveIsCurrent(lockedTable, input, isTurn);
  checkMoveLimits(lockedTable, playerId);
  checkCommitment((runningRound?.seed ?? lockedTable.nextSeed).commitment, input.expectedCommitment);
  const { requestId } = input;
  const clientSeed = isPrivate ? undefined : parseInput(clientSeedSchema, input.clientSeed ?? requestId, 'clientSeed');

  const action = { kind: 'move', seat: seat.number, move: parseInput(game.moveSchema, move, 'move') } as const;
  // The engine draws before funds are checked, but a refusal depends on the stake alone and discloses no draw.
  const evaluated = evaluateAction(lockedTable, resolvedRules, state, action);
  if (!resolvedRules.seating.buyIn) {
    const room = context.rooms.find(table.roomId) ?? resolvedRules.room;
    const amount = sumStakes(evaluated.transition.stakes);
    const continuesHand = runningRound !== null && isTurn;
    if (amount > 0 && !continuesHand) checkTableOpen(table);
    checkStakeAllowed(tx, lockedTable.getLockedWallet(playerId), { room, game: game.id, amount, continuesHand });
  }
  if (!runningRound && !isPrivate) context.health.assertCanOpenRound(tx.now);
  requireActionWallets(lockedTable, resolvedRules, evaluated.transition);

  if (seat.status === 'PLAYING') tx.update(SeatEntity, seat, { leavesAt: tx.now + context.settings.idleSeatMs });
  applyAction(lockedTable, runningRound ?? openTableRound(lockedTable, resolvedRules, state, []), evaluated, {
    playerId,
    requestId,
    clientSeed,
  });
}
