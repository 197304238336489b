import { Injectable } from '@nestjs/common';
import { assertDefined } from '#core/common';
import { Database } from '#platform/database';
import { findGame } from '#core/games';
import { type Receipt, RECEIPT_FORMAT } from '#core/verifier';
import { requireGameRules, RoomService, type RulesVersion } from '#domain/rooms';
import { type Bet, formatBetId } from './bet.js';
import { type PlayRecord, readPlayRecords } from './play-record.js';
import { readReceiptBets } from './receipt-bets.js';
import { readRounds, type Round, createDrawStream } from './round.js';
import { readSeed, type Seed } from './seeds/seed.js';
import { buildTableReceiptFields } from './table-receipts.js';
import { toRoundView } from './views.js';

interface ReceiptParts {
  readonly round: Round;
  readonly seed: Seed;
  readonly room: RulesVersion;
  /** The player's own. */
  readonly bets: readonly Bet[];
  readonly record: PlayRecord;
}

export function buildReceipt(playerId: string, { round, seed, room, bets, record }: ReceiptParts): Receipt {
  const game = assertDefined(findGame(round.game), `game ${round.game}`);
  const rules = requireGameRules(room, game);
  const { status, voidReason, rulesVersion, commitment, serverSeed, clientSeed, nonce } = toRoundView(round, seed);
  const isRevealed = serverSeed !== null;
  const showsDraw = game.shape === 'draw' && status === 'VOIDED' && isRevealed;
  const ownSeed = (record.dealt.find((dealt) => dealt.playerId === playerId) ?? bets[0])?.clientSeed ?? null;
  const source = round.endedAt !== null && clientSeed !== null ? createDrawStream(round, seed) : null;
  return {
    format: RECEIPT_FORMAT,
    game: game.id,
    room: round.roomId,
    roundId: round.id,
    status,
    voidReason,
    rulesVersion,
    rules: rules as Receipt['rules'],
    commitment,
    serverSeed,
    clientSeed,
    nonce,
    shared: round.playerId === null ? { clientSeeds: round.clientSeeds, ownSeed } : null,
    outcome: status === 'SETTLED' ? round.outcome : null,
    wouldHaveDrawn: showsDraw ? game.draw(requireGameRules(room, game), createDrawStream(round, seed)) : null,
    ...(game.shape === 'table' &&
      buildTableReceiptFields(playerId, { game, rules, round, record, source, isRevealed })),
    bets: bets.map((bet) => {
      const { selection, stake, returned } = bet;
      return { id: formatBetId(bet), selection, stake, status: bet.status, returned };
    }),
  };
}

@Injectable()
export class ReceiptService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
  ) {}

  /** For a player who has bet in the round, or was dealt into it. */
  getReceipt(playerId: string, roundId: string, betPosition?: number): Promise<Receipt> {
    return this.database.readSnapshot(async (tx) => {
      const round = assertDefined((await readRounds(tx, [roundId]))[0], `round for roundId=${roundId}`);
      return buildReceipt(playerId, {
        round,
        seed: await readSeed(tx, round.seedId),
        room: await this.rooms.getRulesVersion(tx, round.roomId, round.rulesVersion),
        bets: await readReceiptBets(tx, playerId, round, betPosition),
        record: (await readPlayRecords(tx, round.tableId === null ? [] : [roundId]))(roundId),
      });
    });
  }
}
