import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { deduplicate, indexByKey, assertDefined, Refusal } from '#core/common';
import { Database, isId, LAST_ID, type Queryable, sql } from '#platform/database';
import { findRequestResult } from '#domain/ledger';
import { type Bet, formatBetId, type BetKey, type BetsRef, parseBetId } from './bet.js';
import { readRounds, type Round } from './round.js';
import { readSeeds } from './seeds/seed.js';
import { type BetView, type RoundView, toBetView, toRoundView } from './views.js';

const selectByKeys = sql<Bet, [roundIds: string[], positions: number[]]>(`
  SELECT bets.* FROM unnest($1::uuid[], $2::int[]) AS requested (round_id, position) JOIN bets USING (round_id, position)`);
const buildPageSql = (condition: string): string => `
  SELECT * FROM bets WHERE player_id = $1 AND (round_id, position) < ($2, $3) AND ${condition}
  ORDER BY round_id DESC, position DESC LIMIT $4`;
const selectPage = sql<Bet, [playerId: string, roundId: string, position: number, limit: number]>(buildPageSql('true'));
const selectOpenPage = sql<Bet, [playerId: string, roundId: string, position: number, limit: number]>(
  buildPageSql(`status = 'OPEN'`),
);
const selectPlayerBets = sql<Bet, [playerId: string, roundId: string]>(
  'SELECT * FROM bets WHERE player_id = $1 AND round_id = $2 ORDER BY position',
);

const selectPlayerBetAtOffset = sql<never, [playerId: string, roundId: string, offset: number]>(
  'SELECT FROM bets WHERE player_id = $1 AND round_id = $2 OFFSET $3 LIMIT 1',
);

/** The most bets that `listByRound` returns. */
const MAX_ROUND_BETS = 5_000;

const AFTER_EVERY_BET: BetKey = { roundId: LAST_ID, position: 0 };

export async function loadRoundViews(db: Queryable, rounds: readonly Round[]): Promise<RoundView[]> {
  const seeds = await readSeeds(db, deduplicate(rounds.map(({ seedId }) => seedId)));
  return rounds.map((round) =>
    toRoundView(
      round,
      assertDefined(seeds.get(round.seedId), () => `seed of roundId=${round.id}`),
    ),
  );
}

export function listPlayerBets(db: Queryable, playerId: string, roundId: string): Promise<Bet[]> {
  return isId(roundId) ? db.query(selectPlayerBets, playerId, roundId) : Promise.resolve([]);
}

/** Reads a player's bets. */
@Injectable()
export class BetHistoryService {
  // A settlement notifies many subscribers at once, so their reads are batched into one query.
  private readonly loader = new DataLoader((keys: readonly BetKey[]) => this.load(keys), { cache: false });

  constructor(private readonly database: Database) {}

  async findBet(playerId: string, id: string): Promise<BetView | undefined> {
    const key = parseBetId(id);
    const bet = key && (await this.loader.load(key));
    return bet?.playerId === playerId ? bet : undefined;
  }

  async getBets(ref: BetsRef): Promise<BetView[]> {
    return assertDefined(await this.findRetainedBets(ref), `bets of roundId=${ref.roundId}`);
  }

  /** Undefined once retention has removed them. */
  async findRetainedBets({ roundId, positions }: BetsRef): Promise<BetView[] | undefined> {
    const bets = await Promise.all(positions.map((position) => this.loader.load({ roundId, position })));
    return bets.every((bet) => bet !== undefined) ? bets : undefined;
  }

  async listByRequestId(playerId: string, requestId: string): Promise<BetView[]> {
    const result = await findRequestResult(this.database, playerId, requestId);
    return result && 'positions' in result ? this.getBets(result as BetsRef) : [];
  }

  async listByRound(playerId: string, roundId: string): Promise<BetView[]> {
    if (
      isId(roundId) &&
      (await this.database.query(selectPlayerBetAtOffset, playerId, roundId, MAX_ROUND_BETS)).length > 0
    ) {
      const message = `You have over ${MAX_ROUND_BETS} bets in round ${roundId}. Page through \`bets\` instead.`;
      throw new Refusal('INVALID_INPUT', message);
    }
    return this.toBetViews(await listPlayerBets(this.database, playerId, roundId));
  }

  /** Newest round first. */
  async listPage(playerId: string, page: { before?: BetKey; limit: number; openOnly: boolean }): Promise<BetView[]> {
    const { roundId, position } = page.before ?? AFTER_EVERY_BET;
    const statement = page.openOnly ? selectOpenPage : selectPage;
    return this.toBetViews(await this.database.query(statement, playerId, roundId, position, page.limit));
  }

  private async load(keys: readonly BetKey[]): Promise<(BetView | undefined)[]> {
    const roundIds = keys.map(({ roundId }) => roundId);
    const positions = keys.map(({ position }) => position);
    const bets = indexByKey(
      await this.toBetViews(await this.database.query(selectByKeys, roundIds, positions)),
      ({ id }) => id,
    );
    return keys.map((key) => bets.get(formatBetId(key)));
  }

  private async toBetViews(bets: readonly Bet[]): Promise<BetView[]> {
    if (bets.length === 0) return [];
    const rounds = await readRounds(this.database, deduplicate(bets.map(({ roundId }) => roundId)));
    const views = indexByKey(await loadRoundViews(this.database, rounds), ({ id }) => id);
    return bets.map((bet) =>
      toBetView(
        bet,
        assertDefined(views.get(bet.roundId), () => `round for roundId=${bet.roundId}`),
      ),
    );
  }
}
