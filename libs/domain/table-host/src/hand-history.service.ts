import { Injectable } from '@nestjs/common';
import { indexByKey, assertDefined } from '#core/common';
import { Database, LAST_ID, sql } from '#platform/database';
import { requireGameRules, RoomService } from '#domain/rooms';
import { type Round, type RoundView, loadRoundViews } from '#domain/wagering';
import { RoundReplayService } from './round-replay.service.js';
import type { GameWithView } from './table-view.service.js';

export interface HandHistory<View> {
  readonly playerId: string;
  readonly table: string;
  readonly seat: number;
  readonly players: readonly { readonly seat: number; readonly player: { id: string; name: string } }[];
  readonly round: RoundView;
  /** As its player saw it at the end. */
  readonly play: View;
}

const selectPage = sql<Round & { seat: number }, [playerId: string, beforeId: string, game: string, limit: number]>(`
  SELECT rounds.*, seat FROM dealt_seats JOIN rounds ON rounds.id = round_id
  WHERE dealt_seats.player_id = $1 AND round_id < $2 AND game = $3 AND ended_at IS NOT NULL
  ORDER BY round_id DESC LIMIT $4`);
const selectPlayers = sql<{ roundId: string; seat: number; id: string; name: string }, [roundIds: string[]]>(`
  SELECT round_id, seat, id, name FROM dealt_seats JOIN players ON players.id = player_id
  WHERE round_id = ANY($1) ORDER BY round_id, deal_index`);

/** The finished hands that a player was dealt into, whether or not they put a chip in. */
@Injectable()
export class HandHistoryService {
  constructor(
    private readonly database: Database,
    private readonly rooms: RoomService,
    private readonly replays: RoundReplayService,
  ) {}

  /** Newest first. */
  async listPage<View>(
    game: GameWithView<View>,
    playerId: string,
    limit: number,
    beforeId = LAST_ID,
  ): Promise<HandHistory<View>[]> {
    const { database } = this;
    const rounds = await database.query(selectPage, playerId, beforeId, game.id, limit);
    const views = indexByKey(await loadRoundViews(database, rounds), ({ id }) => id);
    const players = await database.query(selectPlayers, [...views.keys()]);
    return Promise.all(
      rounds.map(async ({ id, tableId, roomId, rulesVersion, seat }) => {
        const { state } = await this.replays.replayRound({ id, actionCount: Infinity }, null);
        const rules = requireGameRules(await this.rooms.getRulesVersion(database, roomId, rulesVersion), game);
        return {
          playerId,
          table: assertDefined(tableId, `tableId of roundId=${id}`),
          seat,
          players: players
            .filter(({ roundId }) => roundId === id)
            .map((dealt) => ({ seat: dealt.seat, player: { id: dealt.id, name: dealt.name } })),
          round: assertDefined(views.get(id), `view of roundId=${id}`),
          play: game.getPlayerView(rules, state, { seat, available: 0 }),
        };
      }),
    );
  }
}
