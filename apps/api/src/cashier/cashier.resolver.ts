import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { CashierService, type CashierTerms, type Transfer } from '#domain/cashier';
import { Allow } from '../access/allow.js';
import { PlayerId } from '../access/caller.js';
import { type Page, PageArgs, readPageById } from '../graphql/paging.js';
import { TransferQueryService } from './transfer-query.service.js';
import { CashierModel, TransferInput, TransferModel, TransferPage, TransferResult } from './transfer.model.js';

@Resolver()
export class CashierResolver {
  constructor(
    private readonly queries: TransferQueryService,
    private readonly cashier: CashierService,
  ) {}

  @Query(() => CashierModel, { name: 'cashier', nullable: true, description: 'Null if the cashier is off.' })
  @Allow('anyone')
  terms(): CashierTerms | undefined {
    return this.cashier.terms;
  }

  @Mutation(() => TransferResult, { description: 'Starts turning cash into chips. Follow it in `playerEvents`.' })
  @Allow('player')
  deposit(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The deposit.' }) input: TransferInput,
  ): Promise<Transfer> {
    return this.cashier.requestTransfer(playerId, 'DEPOSIT', input);
  }

  @Mutation(() => TransferResult, { description: 'Reserves chips, and starts turning them into cash.' })
  @Allow('player')
  withdraw(
    @PlayerId() playerId: string,
    @Args('input', { description: 'The withdrawal.' }) input: TransferInput,
  ): Promise<Transfer> {
    return this.cashier.requestTransfer(playerId, 'WITHDRAWAL', input);
  }

  @Query(() => TransferModel, { nullable: true, description: 'A transfer of the caller, by its id.' })
  @Allow('player')
  async transfer(
    @PlayerId() playerId: string,
    @Args('id', { type: () => ID, description: "The transfer's id." }) id: string,
  ): Promise<Transfer | undefined> {
    const transfer = await this.queries.findTransfer(id);
    return transfer?.playerId === playerId ? transfer : undefined;
  }

  @Query(() => TransferModel, { nullable: true, description: 'The transfer that a request started, if any.' })
  @Allow('player')
  transferByRequest(
    @PlayerId() playerId: string,
    @Args('requestId', { type: () => ID, description: 'The id that the request carried.' }) requestId: string,
  ): Promise<Transfer | undefined> {
    return this.cashier.findByRequestId(playerId, requestId);
  }

  @Query(() => TransferPage, { description: "The caller's deposits and withdrawals." })
  @Allow('player')
  transfers(@PlayerId() playerId: string, @Args() page: PageArgs): Promise<Page<Transfer>> {
    return readPageById(page, (before, limit) => this.queries.listPlayerTransfers(playerId, before, limit));
  }
}
