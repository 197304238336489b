import { Args, ID, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Receipt } from '#core/verifier';
import { type BetKey, type BetView, BetHistoryService, parseBetId, ReceiptService } from '#domain/wagering';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { type Page, PageArgs, readPage } from '../graphql/paging.js';
import { Json } from '../graphql/scalars.js';
import { type CostMeter, CurrentCostMeter } from '../limits/cost-meter.js';
import { INCLUDED_RECEIPT_ITEMS, RECEIPT_ITEM_WEIGHT } from '../limits/weights.js';
import { BetModel, BetPage, BetSlipModel } from './bet.model.js';

const toBetSlip = (bets: BetView[]): BetSlipModel | null => (bets.length > 0 ? new BetSlipModel(bets) : null);

const countReceiptItems = ({ bets, play, shared }: Receipt): number =>
  bets.length + (play?.actions.length ?? 0) + (shared?.clientSeeds?.length ?? 0);

@Resolver(() => BetModel)
export class BetsResolver {
  constructor(
    private readonly history: BetHistoryService,
    private readonly receipts: ReceiptService,
  ) {}

  @Query(() => BetModel, { nullable: true, description: 'A bet of the caller, by its id.' })
  @Allow('player')
  bet(
    @PlayerId() playerId: string,
    @Args('id', { type: () => ID, description: "The bet's id." }) id: string,
  ): Promise<BetView | undefined> {
    return this.history.findBet(playerId, id);
  }

  @Query(() => BetSlipModel, { nullable: true, description: 'The bets that a request placed or cancelled, if any.' })
  @Allow('player')
  async betsByRequest(
    @PlayerId() playerId: string,
    @Args('requestId', { type: () => ID, description: 'The id that the request carried.' }) requestId: string,
    @CurrentCostMeter() meter: CostMeter,
  ): Promise<BetSlipModel | null> {
    return toBetSlip(
      await meter.loadList(
        'BetSlip.bets',
        () => this.history.listByRequestId(playerId, requestId),
        `request ${requestId}`,
      ),
    );
  }

  @Query(() => BetSlipModel, {
    nullable: true,
    description: "The caller's bets in a round, if any. Refused above 5,000: page through `bets` instead.",
  })
  @Allow('player')
  async betsInRound(
    @PlayerId() playerId: string,
    @Args('round', { type: () => ID, description: "The round's id." }) roundId: string,
    @CurrentCostMeter() meter: CostMeter,
  ): Promise<BetSlipModel | null> {
    return toBetSlip(
      await meter.loadList('BetSlip.bets', () => this.history.listByRound(playerId, roundId), `round ${roundId}`),
    );
  }

  @Query(() => BetPage, {
    description: "The caller's bets, from the round that opened last. A round's bets stay together.",
  })
  @Allow('player')
  bets(
    @PlayerId() playerId: string,
    @Args() page: PageArgs,
    @Args('openOnly', { defaultValue: false, description: 'Leave out settled bets.' }) openOnly: boolean,
  ): Promise<Page<BetView>> {
    return readPage<BetView, BetKey>(page, {
      parseKey: parseBetId,
      getKey: ({ id }) => id,
      read: (before, limit) => this.history.listPage(playerId, { before, limit, openOnly }),
    });
  }

  @ResolveField(() => Json, { description: "The caller's part in the round, for `croupier verify`." })
  receipt(@Parent() { id, playerId, round }: BetView, @CurrentCostMeter() meter: CostMeter): Promise<Receipt> {
    return meter.runSerially(async () => {
      const receipt = await this.receipts.getReceipt(playerId, round.id, parseBetId(id)?.position);
      meter.addCost(Math.max(0, countReceiptItems(receipt) - INCLUDED_RECEIPT_ITEMS) * RECEIPT_ITEM_WEIGHT);
      return receipt;
    });
  }
}
