import { Args, Field, ID, Int, ObjectType, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { isId } from '#platform/database';
import { holdem, type HoldemView } from '#core/games';
import type { Receipt } from '#core/verifier';
import { ReceiptService, type RoundView } from '#domain/wagering';
import { HandHistoryService, type HandHistory } from '#domain/table-host';
import { Allow } from '../../access/allow.js';
import { PlayerId } from '../../access/caller.js';
import { RoundModel } from '../../bets/round.model.js';
import { type Page, PageArgs, createPageType, readPage } from '../../graphql/paging.js';
import { Json } from '../../graphql/scalars.js';
import { PublicPlayerModel } from '../../players/public-player.model.js';
import { HoldemPlayModel } from './holdem-table.model.js';

type Hand = HandHistory<HoldemView>;

@ObjectType('DealtPlayer', { description: 'Who had a seat in a hand.' })
class DealtPlayerModel {
  @Field(() => Int, { description: 'The seat.' })
  seat!: number;

  @Field(() => PublicPlayerModel, { description: 'Who sat there.' })
  player!: PublicPlayerModel;
}

@ObjectType('HoldemHand', { description: 'A finished hand that the caller was dealt into.' })
class HoldemHandModel {
  @Field(() => ID, { description: 'Where it was played.' })
  table!: string;

  @Field(() => Int, { description: "The caller's seat." })
  seat!: number;

  @Field(() => [DealtPlayerModel], { description: 'Everyone who was dealt in.' })
  players!: Hand['players'];

  @Field(() => RoundModel, { description: 'Its seeds and times, and how it ended.' })
  round!: RoundView;

  @Field(() => HoldemPlayModel, { description: 'The hand as the caller saw it at the end.' })
  play!: HoldemView;
}

const HoldemHandPage = createPageType('HoldemHandPage', HoldemHandModel);

@Resolver(() => HoldemHandModel)
export class HoldemHandsResolver {
  constructor(
    private readonly histories: HandHistoryService,
    private readonly receipts: ReceiptService,
  ) {}

  @Query(() => HoldemHandPage, { description: "The caller's finished hands of hold'em, from their own seat." })
  @Allow('player')
  holdemHands(@PlayerId() playerId: string, @Args() page: PageArgs): Promise<Page<Hand>> {
    return readPage<Hand, string>(page, {
      parseKey: (text) => (isId(text) ? text : undefined),
      getKey: ({ round }) => round.id,
      read: (before, limit) => this.histories.listPage(holdem, playerId, limit, before),
    });
  }

  @ResolveField(() => Json, { description: "The caller's part in the hand, for `croupier verify`." })
  receipt(@Parent() { playerId, round }: Hand): Promise<Receipt> {
    return this.receipts.getReceipt(playerId, round.id);
  }
}
