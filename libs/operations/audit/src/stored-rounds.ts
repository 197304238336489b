import { deduplicate, assertDefined } from '#core/common';
import { FIRST_ID, type Queryable, sql } from '#platform/database';
import { findGame } from '#core/games';
import {
  type Bet,
  BETS_PER_CHUNK,
  type PlayRecord,
  readPlayRecords,
  readSeeds,
  type Round,
  type Seed,
} from '#domain/wagering';

export interface StoredRound {
  readonly round: Round;
  /** Undefined only in a damaged database. */
  readonly seed: Seed | undefined;
  /** Null for a draw game's round of more than BETS_PER_CHUNK bets, which the caller reads in chunks. */
  readonly bets: readonly Bet[] | null;
  readonly record: PlayRecord;
}

const PAGE_SIZE = 1_000;

// A page ends with the round that takes it to BETS_PER_CHUNK bets, so only its last round can be larger than that.
const selectRounds = sql<Round, [afterId: string]>(`
  SELECT * FROM rounds WHERE id > $1 AND id <= (
    SELECT id FROM (
      SELECT id, sum(bet_count) OVER (ORDER BY id) - bet_count AS preceding_bet_count
      FROM (SELECT id, bet_count FROM rounds WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}) AS candidates
    ) AS counted WHERE preceding_bet_count < ${BETS_PER_CHUNK} ORDER BY id DESC LIMIT 1
  ) ORDER BY id`);
const selectBets = sql<Bet, [afterRoundId: string, lastRoundId: string]>(
  'SELECT * FROM bets WHERE round_id > $1 AND round_id <= $2 ORDER BY round_id, position',
);
const selectBetChunk = sql<Bet, [roundId: string, afterPosition: number, limit: number]>(
  'SELECT * FROM bets WHERE round_id = $1 AND position > $2 ORDER BY position LIMIT $3',
);

const isChunked = ({ betCount, game }: Round): boolean => betCount > BETS_PER_CHUNK && findGame(game)?.shape === 'draw';

async function readPage(db: Queryable, afterId: string): Promise<StoredRound[]> {
  const rounds = await db.query(selectRounds, afterId);
  if (rounds.length === 0) return [];
  const lastWholeId = rounds.findLast((round) => !isChunked(round))?.id ?? afterId;
  const betsByRound = Map.groupBy(await db.query(selectBets, afterId, lastWholeId), ({ roundId }) => roundId);
  const seeds = await readSeeds(db, deduplicate(rounds.map(({ seedId }) => seedId)));
  const tableRoundIds = rounds.filter(({ tableId }) => tableId !== null).map(({ id }) => id);
  const getRecord = await readPlayRecords(db, tableRoundIds);
  return rounds.map((round) => {
    const bets = isChunked(round) ? null : (betsByRound.get(round.id) ?? []);
    return { round, seed: seeds.get(round.seedId), bets, record: getRecord(round.id) };
  });
}

/** Every round, oldest first, a page at a time. `inSnapshot` gives each page one consistent view. */
export async function* readStoredRounds(
  inSnapshot: (read: (db: Queryable) => Promise<StoredRound[]>) => Promise<StoredRound[]>,
): AsyncGenerator<StoredRound[]> {
  for (let afterId = FIRST_ID; ;) {
    const from = afterId;
    const page = await inSnapshot((db) => readPage(db, from));
    if (page.length === 0) return;
    afterId = assertDefined(page.at(-1), 'a round').round.id;
    yield page;
  }
}

/** All of a round's bets, in order of acceptance. */
export async function* readBetChunks(db: Queryable, roundId: string): AsyncGenerator<readonly Bet[]> {
  for (let afterPosition: number | undefined = -1; afterPosition !== undefined;) {
    const bets: Bet[] = await db.query(selectBetChunk, roundId, afterPosition, BETS_PER_CHUNK);
    yield bets;
    afterPosition = bets[BETS_PER_CHUNK - 1]?.position;
  }
}
