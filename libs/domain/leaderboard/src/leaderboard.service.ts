import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { parseInput } from '#core/common';
import { Database, sql } from '#platform/database';
import { gameIdSchema } from '#domain/rooms';
import { BatchQueue } from '#domain/wagering';

/** Every way to rank, with the description that the API publishes for it. */
export const RANKINGS = {
  NET: 'By returned less staked.',
  BIGGEST_WIN: 'By the largest gain in one round.',
  ROUNDS: 'By finished rounds.',
} as const;

export type Ranking = keyof typeof RANKINGS;

export interface LeaderboardEntry {
  readonly rank: number;
  readonly player: { readonly id: string; readonly name: string };
  readonly rounds: number;
  /** A decimal string, because it can exceed 2^53. */
  readonly exactNet: string;
  readonly biggestWin: number;
}

export interface LeaderboardQuery {
  /** Null ranks all games together. */
  readonly game: string | null;
  readonly by: Ranking;
  /** The caller, whose own rank is always current. */
  readonly viewerId?: string;
}

const MAX_ENTRIES = 100;
/** The margin fills the ranks of candidates who have dropped or opted out since the scan. */
const CANDIDATE_COUNT = 2 * MAX_ENTRIES;
const CANDIDATE_TTL_MS = 30_000;

const buildRankingSql = (memberCondition: string, limit: number): string => `
  SELECT rank() OVER (ORDER BY CASE $2::text WHEN 'NET' THEN net WHEN 'ROUNDS' THEN rounds ELSE biggest_win END DESC),
    json_build_object('id', id, 'name', name) AS player, rounds, net::text AS exact_net, biggest_win
  FROM players JOIN (
    SELECT player_id AS id, sum(rounds) AS rounds, sum(returned - staked) AS net, max(biggest_win) AS biggest_win
    FROM leaderboard_members JOIN player_statistics USING (player_id)
    WHERE game = coalesce($1, game) AND ${memberCondition} GROUP BY player_id
  ) AS totals USING (id)
  WHERE rounds > 0 AND NOT suspended ORDER BY 1, id LIMIT ${limit}`;

// A scan, because an index on the figures would have to be written by every bet.
const rankAllMembers = sql<LeaderboardEntry, [gameId: string | null, ranking: Ranking]>(
  buildRankingSql('true', CANDIDATE_COUNT),
);
// The subquery makes every member a candidate while there are at most CANDIDATE_COUNT of them.
const rankCandidates = sql<LeaderboardEntry, [gameId: string | null, ranking: Ranking, playerIds: readonly string[]]>(
  buildRankingSql(
    `player_id = ANY($3::uuid[] || ARRAY(SELECT player_id FROM leaderboard_members LIMIT ${CANDIDATE_COUNT}))`,
    MAX_ENTRIES,
  ),
);

/**
 * Caches only which players lead each ranking. Their figures and membership are read for each request, so an opt-out
 * or suspension applies at once in every process.
 */
@Injectable()
export class LeaderboardService {
  private readonly candidateIds = new LRUCache<string, string[]>({ max: 1_000, ttl: CANDIDATE_TTL_MS });
  private readonly scans = new BatchQueue<undefined, string[]>();
  private readonly reads = new BatchQueue<string | undefined, LeaderboardEntry[]>();

  constructor(private readonly database: Database) {}

  /** Returns up to MAX_ENTRIES entries, best first. */
  async listEntries({ game, by, viewerId }: LeaderboardQuery): Promise<readonly LeaderboardEntry[]> {
    const gameId = parseInput(gameIdSchema.nullable(), game, 'game');
    const key = `${by} ${gameId ?? ''}`;
    const candidateIds =
      this.candidateIds.get(key) ??
      (await this.scans.enqueueLoad(key, undefined, () => this.scanCandidates(key, gameId, by)));
    return this.reads.enqueueLoad(key, viewerId, (viewerIds) => {
      const playerIds = [...candidateIds, ...new Set(viewerIds.filter((id) => id !== undefined))];
      return this.database.runAggregateRead((tx) => tx.query(rankCandidates, gameId, by, playerIds));
    });
  }

  private async scanCandidates(key: string, gameId: string | null, by: Ranking): Promise<string[]> {
    // The scan that was running when this one was queued may have filled the cache.
    const cachedIds = this.candidateIds.get(key);
    if (cachedIds) return cachedIds;
    const entries = await this.database.runAggregateRead((tx) => tx.query(rankAllMembers, gameId, by));
    const playerIds = entries.map(({ player }) => player.id);
    this.candidateIds.set(key, playerIds);
    return playerIds;
  }
}
