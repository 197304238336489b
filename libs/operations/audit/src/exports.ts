import { deduplicate, assertDefined } from '#core/common';
import { type Database, FIRST_ID, sql } from '#platform/database';
import type { LedgerEntry } from '#domain/ledger';
import type { Receipt } from '#core/verifier';
import { RoomService, type RulesVersion } from '#domain/rooms';
import {
  BETS_PER_CHUNK,
  listRoundPlayerIds,
  readPlayerBetChunk,
  readRounds,
  readSeeds,
  buildReceipt,
} from '#domain/wagering';
import { type StoredRound, readStoredRounds } from './stored-rounds.js';

export interface ExportedEntry extends LedgerEntry {
  readonly playerName: string;
}

export interface ExportedReceipt extends Receipt {
  readonly playerId: string;
  readonly openedAt: number;
}

const selectEntries = sql<ExportedEntry, [afterPlayerId: string, afterNumber: number]>(`
  SELECT player_id, (SELECT name FROM players WHERE id = player_id) AS player_name, number, at, kind, operation_key,
    counterparty, available_delta, reserved_delta, available, reserved, note
  FROM ledger_entries WHERE (player_id, number) > ($1, $2) ORDER BY player_id, number LIMIT 5000`);

/** Player by player. No transaction stays open while the consumer is slow. */
export async function* exportLedger(database: Database): AsyncGenerator<ExportedEntry[]> {
  let last = { playerId: FIRST_ID, number: 0 };
  for (;;) {
    const page = await database.query(selectEntries, last.playerId, last.number);
    if (page.length === 0) return;
    last = assertDefined(page.at(-1), 'an entry');
    yield page;
  }
}

/** A player's cards stay private until the seed is revealed. */
function omitHiddenCards(receipt: Receipt): Receipt {
  return receipt.play && receipt.serverSeed === null
    ? { ...receipt, play: { ...receipt.play, ownView: null } }
    : receipt;
}

function buildExportedReceipt(playerId: string, parts: Parameters<typeof buildReceipt>[1]): ExportedReceipt {
  return { playerId, openedAt: parts.round.openedAt, ...omitHiddenCards(buildReceipt(playerId, parts)) };
}

/** Each receipt is read in its own snapshot, with the round, which may be ending meanwhile. */
async function* exportChunkedRound(
  database: Database,
  { round: { id: roundId, seedId }, record }: StoredRound,
  room: RulesVersion,
): AsyncGenerator<ExportedReceipt[]> {
  for (const playerId of await listRoundPlayerIds(database, roundId)) {
    let ownSeed: string | null = null;
    for (let position = 0; ;) {
      const from = { roundId, position };
      const [[round], seeds, bets] = await database.readSnapshot((tx) =>
        Promise.all([readRounds(tx, [roundId]), readSeeds(tx, [seedId]), readPlayerBetChunk(tx, playerId, from)]),
      );
      const lastBet = bets.at(-1);
      if (!round || !lastBet) break;
      const seed = assertDefined(seeds.get(seedId), `the seed of roundId=${roundId}`);
      const receipt = buildExportedReceipt(playerId, { round, seed, room, bets, record });
      // The player's client seed is that of their first bet, which only the first chunk has.
      ownSeed ??= receipt.shared?.ownSeed ?? null;
      yield [{ ...receipt, shared: receipt.shared && { ...receipt.shared, ownSeed } }];
      if (bets.length < BETS_PER_CHUNK) break;
      position = lastBet.position + 1;
    }
  }
}

/** Oldest round first. A player has one receipt in each round, or one for each BETS_PER_CHUNK bets of a draw game. */
export async function* exportReceipts(database: Database): AsyncGenerator<ExportedReceipt[]> {
  const rooms = new RoomService();
  for await (const page of readStoredRounds((read) => database.readSnapshot(read))) {
    for (const stored of page) {
      const { round, bets, record } = stored;
      const room = await rooms.getRulesVersion(database, round.roomId, round.rulesVersion);
      if (!bets) {
        yield* exportChunkedRound(database, stored, room);
        continue;
      }
      const seed = assertDefined(stored.seed, `the seed of roundId=${round.id}`);
      const betsByPlayer = Map.groupBy(bets, ({ playerId }) => playerId);
      // One at a time, because each receipt of a shared round repeats every player's client seed.
      for (const playerId of deduplicate([...bets, ...record.dealt].map((row) => row.playerId))) {
        yield [buildExportedReceipt(playerId, { round, seed, room, bets: betsByPlayer.get(playerId) ?? [], record })];
      }
    }
  }
}
