import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { assert, assertDefined } from '#core/common';
import { Database, sql } from '#platform/database';
import { createTurnQueue } from '#platform/events';
import type { DrawSeeds } from '#core/fairness';
import { requireGameRules, RoomService } from '#domain/rooms';
import type { Round } from '#domain/wagering';
import { CHECKPOINT_INTERVAL, type RecordedAction, type ReplaySetup, RoundReplay } from './round-replay.js';
import { getTableGame } from './table.js';
import type { ReplayedRound } from './table-view.js';
import { type TableRound } from './game-table.entity.js';

const ACTIONS_PER_PAGE = 200;
const PAGES_PER_QUERY = 32;
const MAX_CONCURRENT_QUERIES = 2;
const MAX_CACHED_ACTIONS = 100_000;
/** A round's rules and seeds, and its first state, count as this many actions. */
const ROUND_OVERHEAD_ACTIONS = 20;

interface PageKey {
  readonly roundId: string;
  readonly firstNumber: number;
}

interface ActionPage
  extends DrawSeeds, Pick<Round, 'roomId' | 'game' | 'rulesVersion'>, Pick<ReplaySetup, 'isPrivate' | 'dealtSeats'> {
  /** Of its key in the query, from 1. */
  readonly ordinal: number;
  readonly actions: readonly RecordedAction[];
}

interface CacheEntry {
  replay?: RoundReplay;
  /** Resolves to whether the page was full, so that more actions may follow. */
  loading?: Promise<boolean>;
}

// One statement, so that the client seed is frozen if any of the actions draws.
const selectPages = sql<ActionPage, [roundIds: string[], firstNumbers: number[]]>(`
  SELECT ordinal, room_id, game, rules_version, nonce, rounds.player_id IS NOT NULL AS is_private,
    server_seed, coalesce(seeds.client_seed, '') AS client_seed,
    (SELECT coalesce(json_agg(json_build_object('playerId', player_id, 'seat', seat, 'chips', chips) ORDER BY deal_index), '[]')
      FROM dealt_seats WHERE round_id = rounds.id AND first_number = 0) AS dealt_seats,
    (SELECT coalesce(json_agg(json_build_object('playerId', player_id, 'action', action) ORDER BY number), '[]')
      FROM round_actions
      WHERE round_id = rounds.id AND number >= first_number AND number < first_number + ${ACTIONS_PER_PAGE}) AS actions
  FROM unnest($1::uuid[], $2::int[]) WITH ORDINALITY AS page (id, first_number, ordinal)
  JOIN rounds ON rounds.id = page.id JOIN seeds ON seeds.id = seed_id`);

/**
 * Rebuilds rounds from their seeds and actions, so that no event has to store a card. Actions are append-only, so all
 * viewers share one cached replay of a round, which reads only the actions that it lacks.
 */
@Injectable()
export class RoundReplayService {
  private readonly cache = new LRUCache<string, CacheEntry>({
    maxSize: MAX_CACHED_ACTIONS,
    sizeCalculation: ({ replay }) => (replay?.actionCount ?? 0) + ROUND_OVERHEAD_ACTIONS,
    // Bounds how long a replay can outlive a database recovery that rolled its actions back.
    ttl: 60_000,
  });
  private readonly limitQueries = pLimit(MAX_CONCURRENT_QUERIES);
  private readonly pages = new DataLoader((keys: readonly PageKey[]) => this.limitQueries(() => this.readPages(keys)), {
    cache: false,
    maxBatchSize: PAGES_PER_QUERY,
  });
  private readonly waitForTurn = createTurnQueue();

  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
  ) {}

  /** An `actionCount` of Infinity means all of the round's actions. The bets are those of `playerId`. */
  async replayRound(
    { id, actionCount }: Pick<TableRound, 'id' | 'actionCount'>,
    playerId: string | null,
  ): Promise<ReplayedRound> {
    const entry = this.cache.get(id) ?? {};
    if (!this.cache.has(id)) this.cache.set(id, entry);
    let hasMore = true;
    while (!entry.replay || (hasMore && entry.replay.actionCount < actionCount && !entry.replay.isOver)) {
      // A load that is already running may have started before the requested action committed.
      if (entry.loading) await entry.loading;
      else hasMore = await (entry.loading = this.loadNextPage(id, entry).finally(() => (entry.loading = undefined)));
    }
    const isComplete = actionCount === Infinity || entry.replay.actionCount >= actionCount;
    assert(isComplete, `roundId=${id} has actionCount=${actionCount} actions`);
    return entry.replay.getReplayedRound(actionCount, playerId);
  }

  private async loadNextPage(roundId: string, entry: CacheEntry): Promise<boolean> {
    const key = { roundId, firstNumber: entry.replay?.actionCount ?? 0 };
    const page = assertDefined(await this.pages.load(key), `the round with roundId=${roundId}`);
    const { actions, serverSeed, clientSeed, nonce } = page;
    entry.replay ??= await this.createReplay(page);
    // Live play adds an action or two, and must not queue behind long replays.
    if (actions.length > CHECKPOINT_INTERVAL) await this.waitForTurn();
    entry.replay.appendActions(actions, { serverSeed, clientSeed, nonce });
    // The cache measures a value only when it is added.
    this.cache.delete(roundId);
    this.cache.set(roundId, entry);
    return actions.length === ACTIONS_PER_PAGE;
  }

  private async createReplay({
    roomId,
    rulesVersion,
    isPrivate,
    dealtSeats,
    ...page
  }: ActionPage): Promise<RoundReplay> {
    const game = getTableGame(page.game);
    const rules = requireGameRules(await this.rooms.getRulesVersion(this.database, roomId, rulesVersion), game);
    return new RoundReplay({ game, rules, isPrivate, dealtSeats });
  }

  private async readPages(keys: readonly PageKey[]): Promise<(ActionPage | undefined)[]> {
    const roundIds = keys.map(({ roundId }) => roundId);
    const firstNumbers = keys.map(({ firstNumber }) => firstNumber);
    const pages = await this.database.query(selectPages, roundIds, firstNumbers);
    return keys.map((_key, index) => pages.find(({ ordinal }) => ordinal === index + 1));
  }
}
