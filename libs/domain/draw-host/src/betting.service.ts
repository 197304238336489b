import { Inject, Injectable } from '@nestjs/common';
import type { ConfigType } from '@nestjs/config';
import { deduplicate, assertDefined } from '#core/common';
import { Database, type RequestHandler, LOCKED, TransactionBatcher, type Transaction } from '#platform/database';
import { WorkflowHealthMonitor, WorkflowScheduler } from '#platform/scheduler';
import type { DrawGame, Wager } from '#core/games';
import { tryLockWallets, IdempotencyStore } from '#domain/ledger';
import { type UnverifiedPrincipal, LoginEndedError, LoginService } from '#domain/players';
import { RoomService, type RulesVersion } from '#domain/rooms';
import {
  type BetsRef,
  createBetsRef,
  BetHistoryService,
  readActiveSeeds,
  type BetView,
  toBetViews,
  requestQueueConfig,
} from '#domain/wagering';
import { type BetInput, type BetRequest, createBetRequest } from './bet-request.js';
import { placeInstantBets } from './instant-bet-handler.js';
import { lockPacedTable } from './paced-table.js';
import { findPace, type BetHandler } from './pacing.js';
import { createSharedBetHandler } from './shared-bet-handler.js';
import { createSoloBetHandler } from './solo-bet-handler.js';

/** The new bets, or a reference to those of the original request if this one is a repeat. */
type BetResponse = BetView[] | BetsRef | LoginEndedError;

const INSTANT_QUEUE = 'instant';

function toQueueKey({ game, input }: BetRequest, room: RulesVersion | undefined): string {
  return room && findPace(room, game) ? `${input.room}/${game.id}` : INSTANT_QUEUE;
}

/** Accepts the bets of every draw game, paced or instant according to the room's rules, with group commit. */
@Injectable()
export class BettingService {
  private readonly transactions: TransactionBatcher<BetRequest, BetResponse>;

  constructor(
    database: Database,
    readonly rooms: RoomService,
    readonly workflows: WorkflowScheduler,
    readonly health: WorkflowHealthMonitor,
    private readonly history: BetHistoryService,
    private readonly logins: LoginService,
    @Inject(requestQueueConfig.KEY) { maxQueuedRequests }: ConfigType<typeof requestQueueConfig>,
  ) {
    this.transactions = new TransactionBatcher(database, {
      prepare: (tx, requests) => this.prepareBatch(tx, requests),
      getQueueKey: (request) => this.predictQueueKey(request),
      maxQueuedRequests,
    });
  }

  async placeBets(
    bettor: UnverifiedPrincipal,
    game: DrawGame,
    input: BetInput,
    wagers: readonly Wager[],
  ): Promise<BetView[]> {
    const response = await this.transactions.submit(createBetRequest(bettor, game, input, wagers));
    if (response instanceof LoginEndedError) throw response;
    return Array.isArray(response) ? response : this.history.getBets(response);
  }

  async placeBet(bettor: UnverifiedPrincipal, game: DrawGame, input: BetInput, wager: Wager): Promise<BetView> {
    return assertDefined(
      (await this.placeBets(bettor, game, input, [wager]))[0],
      () => `bet for requestId=${input.requestId}`,
    );
  }

  private async prepareBatch(
    tx: Transaction,
    requests: readonly BetRequest[],
  ): Promise<RequestHandler<BetRequest, BetResponse>> {
    const playerIds = deduplicate(requests.map(({ playerId }) => playerId));
    const roomIds = requests.map(({ input }) => input.room);
    const tables = await this.lockTables(tx, requests);
    const [isLoginValid, wallets, rooms, idempotencyStore, seeds] = await Promise.all([
      this.logins.verifyLogins(tx, requests),
      tryLockWallets(tx, playerIds),
      this.rooms.loadCurrentRules(tx, roomIds),
      IdempotencyStore.load<BetsRef>(tx, requests),
      readActiveSeeds(tx, playerIds),
      tx.readClock(),
    ]);

    return (request) => {
      if (!isLoginValid(request)) return new LoginEndedError();
      const wallet = wallets.get(request.playerId);
      if (!wallet) return LOCKED;
      const previousResult = idempotencyStore.findPreviousResult(request);
      if (previousResult) return previousResult;

      const room = rooms.require(request.input.room);
      const context = {
        request,
        room,
        wallet,
        seed: assertDefined(seeds.get(request.playerId), () => `active seed for playerId=${request.playerId}`),
      };
      const queueKey = toQueueKey(request, room);
      const handleBet = tables.get(queueKey);
      // The cached rules were stale, so the table is not locked. The cache is now current, so the retry will lock it.
      if (!handleBet && queueKey !== INSTANT_QUEUE) return LOCKED;
      const { round, seed, bets } = handleBet ? handleBet(context) : placeInstantBets(tx, wallets, context);
      idempotencyStore.recordResult(request, createBetsRef(round.id, bets));
      return toBetViews(bets, round, seed);
    };
  }

  private predictQueueKey(request: BetRequest): string {
    return toQueueKey(request, this.rooms.getCachedRules(request.input.room));
  }

  private async lockTables(tx: Transaction, requests: readonly BetRequest[]): Promise<Map<string, BetHandler>> {
    const requestsByQueue = Map.groupBy(requests, (request) => this.predictQueueKey(request));
    requestsByQueue.delete(INSTANT_QUEUE);
    const tables = new Map<string, BetHandler>();
    for (const [queueKey, queuedRequests] of [...requestsByQueue].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const { game, input } = assertDefined(queuedRequests[0], `request for queueKey=${queueKey}`);
      const table = await lockPacedTable(tx, input.room, game.id);
      const playerIds = deduplicate(queuedRequests.map(({ playerId }) => playerId));
      tables.set(
        queueKey,
        await (game.sharesRounds ? createSharedBetHandler : createSoloBetHandler)(tx, this, table, playerIds),
      );
    }
    return tables;
  }
}
