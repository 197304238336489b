import { Args, Field, ID, ObjectType, Query, Resolver } from '@nestjs/graphql';
import type { OperatorAction } from '#domain/players';
import { Allow } from '../access/allow.js';
import { type Page, PageArgs, createPageType, readPageById } from '../graphql/paging.js';
import { DateTime } from '../graphql/scalars.js';
import { AdminService } from './admin.service.js';

@ObjectType('OperatorAction', { description: "A change that an operator or a room's admin made." })
class OperatorActionModel implements OperatorAction {
  @Field(() => ID, { description: 'Identifies the record.' })
  id!: string;

  @Field(() => DateTime, { description: 'When.' })
  at!: number;

  @Field({ description: "Who: for instance a key's name, or `cli:` and the user who ran the command." })
  operator!: string;

  @Field({ description: 'What, such as `void round`.' })
  action!: string;

  @Field({ description: 'To what: mostly an id.' })
  subject!: string;

  @Field({ description: 'Why. Show it as plain text.' })
  reason!: string;
}

const OperatorActionPage = createPageType('OperatorActionPage', OperatorActionModel);

@Resolver()
export class OperatorActionsResolver {
  constructor(private readonly admin: AdminService) {}

  @Query(() => OperatorActionPage, { description: 'The record of changes, which nobody can alter.' })
  @Allow('operator')
  operatorActions(
    @Args() page: PageArgs,
    @Args('subject', { type: () => String, nullable: true, description: 'Only those whose subject contains this.' })
    subject?: string | null,
  ): Promise<Page<OperatorAction>> {
    return readPageById(page, (before, limit) => this.admin.listOperatorActions(subject, before, limit));
  }
}
