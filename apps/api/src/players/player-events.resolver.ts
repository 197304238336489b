import { Args, Resolver, Subscription } from '@nestjs/graphql';
import type { TransferEventPayload } from '#domain/cashier';
import { InvalidCursorError, encodeCursor, EventHub, type StoredEvent } from '#platform/events';
import type { Balance, PlayerEventPayload } from '#domain/ledger';
import { type BetEventPayload, type BetView, BetHistoryService, calculateBetTotals } from '#domain/wagering';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { resolveYieldedEvent, CursorArgs, mapEvents } from '../graphql/event-streams.js';
import { PlayerEventModel } from './player-event.model.js';
import { PlayerService } from './player.service.js';

type Payload = (PlayerEventPayload | BetEventPayload | TransferEventPayload) & {
  readonly wallet: Balance;
  readonly chips?: number;
};

/** Events store bet references, so a replayed BETS_PLACED must mask the later settlement. */
const toPlacedBet = (bet: BetView): BetView => ({ ...bet, status: 'OPEN', returned: null, settledAt: null });

@Resolver()
export class PlayerEventsResolver {
  constructor(
    private readonly players: PlayerService,
    private readonly hub: EventHub,
    private readonly history: BetHistoryService,
  ) {}

  @Subscription(() => PlayerEventModel, {
    description: "The caller's own bets and wallet.",
    resolve: resolveYieldedEvent,
  })
  @Allow('player')
  async playerEvents(
    @PlayerId() playerId: string,
    @Args() { after }: CursorArgs,
  ): Promise<AsyncIterable<PlayerEventModel>> {
    const { lastEvent } = await this.players.getWallet(playerId);
    return mapEvents(await this.hub.subscribe<Payload>(playerId, lastEvent, after), (event) =>
      this.toEventModel(event),
    );
  }

  private async toEventModel({ stream, number, at, payload }: StoredEvent<Payload>): Promise<PlayerEventModel> {
    const { kind, wallet, chips = null } = payload;
    const bets = 'positions' in payload ? await this.history.findRetainedBets(payload) : [];
    if (!bets) throw new InvalidCursorError();
    return {
      cursor: encodeCursor(stream, number),
      at,
      kind,
      wallet,
      chips,
      bets: kind === 'BETS_PLACED' ? bets.map(toPlacedBet) : bets,
      transfer: 'transfer' in payload ? payload.transfer : null,
      totals: kind === 'BETS_SETTLED' ? calculateBetTotals(bets) : null,
    };
  }
}
