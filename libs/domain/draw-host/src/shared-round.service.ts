import { Injectable } from '@nestjs/common';
import { assertDefined, Refusal } from '#core/common';
import { Database } from '#platform/database';
import { WorkflowScheduler } from '#platform/scheduler';
import type { DrawGame } from '#core/games';
import { lockWallets, createIdempotentRequest, IdempotencyStore } from '#domain/ledger';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import { RoomService } from '#domain/rooms';
import {
  type BetsRef,
  createBetsRef,
  BetHistoryService,
  checkBettingNotSuspended,
  refundBets,
  checkTableOpen,
  type BetView,
  listLastTwoOpenBets,
  RoundEntity,
} from '#domain/wagering';
import { findPace } from './pacing.js';
import { checkBettingOpen } from './shared-bet-handler.js';
import { SharedTableViewService } from './shared-table-view.service.js';
import { lockSharedTable, openSharedRound } from './shared-table.js';

/** Commands at a shared table other than betting. */
@Injectable()
export class SharedRoundService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    private readonly workflows: WorkflowScheduler,
    private readonly history: BetHistoryService,
    private readonly views: SharedTableViewService,
  ) {}

  /** Refunds the player's latest open bet. */
  async cancelLatestBet(playerId: string, game: DrawGame, roomId: string, requestId: string): Promise<BetView> {
    const request = createIdempotentRequest(playerId, requestId, ['cancel', game.id, roomId]);
    const table = await this.views.findTable(roomId, game);
    const cancelled = await this.database.transaction(async (tx) => {
      const shared = table && (await lockSharedTable(tx, roomId, game.id));
      const wallets = await lockWallets(tx, [playerId]);
      const idempotencyStore = await IdempotencyStore.load<BetsRef>(tx, [request]);
      const previousResult = idempotencyStore.findPreviousResult(request);
      if (previousResult) return previousResult;

      if (!shared) await this.rooms.getCurrentRules(tx, roomId);
      const round = shared?.current?.round;
      const [latest, previous] = round ? await listLastTwoOpenBets(tx, playerId, round.id) : [];
      if (round) checkBettingOpen(round, await tx.readClock());
      if (!round || !latest) throw new Refusal('NOTHING_TO_CANCEL', 'You have no standing bet at this table.');
      refundBets(tx, round, wallets, [latest]);
      if (!previous) tx.update(RoundEntity, round, { playerCount: round.playerCount - 1 });
      const ref = createBetsRef(round.id, [latest]);
      idempotencyStore.recordResult(request, ref);
      return ref;
    });
    return assertDefined((await this.history.getBets(cancelled))[0], `cancelled bet for requestId=${requestId}`);
  }

  /** Opens a round at an idle table, and returns the id of the round that is then running. */
  async openRoundIfIdle(roomId: string, game: DrawGame, audit: AuditContext): Promise<string> {
    return this.database.transaction(async (tx) => {
      const room = await this.rooms.getCurrentRules(tx, roomId);
      if (!findPace(room, game)) throw new Refusal('GAME_UNAVAILABLE', `Room ${roomId} has no ${game.id} table.`);
      const shared = await lockSharedTable(tx, roomId, game.id);
      if (shared.current) return shared.current.round.id;
      checkTableOpen(shared.table);
      checkBettingNotSuspended(room);
      await recordOperatorAction(tx, audit, 'wake table', shared.table.id);
      await tx.readClock();
      return openSharedRound(tx, this.workflows, shared, room).round.id;
    });
  }
}
