import { Args, Field, ID, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import type { Account, PlayerKind, AccountReport } from '#domain/players';
import { PlayerSuspensionService } from '#domain/table-host';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { type Page, PageArgs, createPageType, readPageById } from '../graphql/paging.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { Chips, DateTime } from '../graphql/scalars.js';
import { PlayerKindEnum } from '../players/player.model.js';
import { AccountService } from './account.service.js';

@ObjectType('Account', { description: 'A player, as an operator sees one.' })
class AccountModel implements Account {
  @Field(() => ID, { description: "The player's id." })
  id!: string;

  @Field({ description: 'Not unique. Show it as plain text.' })
  name!: string;

  @Field(() => PlayerKindEnum, { description: 'How the player signs in.' })
  kind!: PlayerKind;

  @Field({ description: 'Whether the player is locked out.' })
  suspended!: boolean;
}

@ObjectType('AccountReport', { description: 'A player that a search found.' })
class AccountReportModel extends AccountModel implements AccountReport {
  @Field(() => ID, { nullable: true, description: "The player's id at Discord or at their integration." })
  externalId!: string | null;

  @Field(() => DateTime, { description: 'When the player first signed in.' })
  createdAt!: number;

  @Field(() => Chips, { description: 'The chips that the player can stake.' })
  available!: number;

  @Field(() => Chips, { description: 'The chips in open stakes, stacks and withdrawals.' })
  reserved!: number;
}

const AccountReportPage = createPageType('AccountReportPage', AccountReportModel);
const AccountResult = createResultUnion('AccountResult', AccountModel);

const Player = (): ParameterDecorator => Args('player', { type: () => ID, description: "The player's id." });

@Resolver()
export class AccountsResolver {
  constructor(
    private readonly accounts: AccountService,
    private readonly suspensions: PlayerSuspensionService,
  ) {}

  @Query(() => AccountModel, { nullable: true, description: 'A player, by id.' })
  @Allow('operator')
  account(@Player() id: string): Promise<Account | undefined> {
    return this.accounts.findAccount(id);
  }

  @Query(() => AccountModel, { nullable: true, description: "A Discord user's player, if the user has one." })
  @Allow('operator')
  discordAccount(
    @Args('user', { type: () => ID, description: "The Discord user's id." }) userId: string,
  ): Promise<Account | undefined> {
    return this.accounts.findDiscordAccount(userId);
  }

  @Query(() => AccountReportPage, { description: 'Searches the players.' })
  @Allow('operator')
  findAccounts(
    @Args('text', { description: "Part of a name, or a whole id: the casino's, Discord's or an integration's." })
    text: string,
    @Args() page: PageArgs,
  ): Promise<Page<AccountReport>> {
    return readPageById(page, (before, limit) => this.accounts.searchAccounts(text, before, limit));
  }

  @Mutation(() => AccountResult, {
    description: "Locks a player out, closes the player's sockets and frees the player's seats.",
  })
  @Allow('operator')
  suspendPlayer(@Operator() operator: string, @Player() id: string, @Reason() reason: string): Promise<Account> {
    return this.suspensions.suspendPlayer({ operator, reason }, id);
  }

  @Mutation(() => AccountResult, { description: 'Lets a suspended player sign in again.' })
  @Allow('operator')
  reinstatePlayer(@Operator() operator: string, @Player() id: string, @Reason() reason: string): Promise<Account> {
    return this.accounts.reinstatePlayer(id, { operator, reason });
  }
}
