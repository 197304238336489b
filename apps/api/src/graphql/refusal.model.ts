import type { Type } from '@nestjs/common';
import { createUnionType, Field, ObjectType } from '@nestjs/graphql';
import { REFUSAL_CODES, type RefusalCode } from '#core/common';
import { registerDescribedEnum } from './enums.js';
import { DateTime } from './scalars.js';

const RefusalCodeEnum = registerDescribedEnum('RefusalCode', 'Why a request was refused.', REFUSAL_CODES);

@ObjectType('Refusal', { description: 'An expected no. This attempt changed nothing.' })
class RefusalModel {
  @Field(() => RefusalCodeEnum, { description: 'For programs.' })
  code!: RefusalCode;

  @Field({ description: 'For people: the cause, as plain text.' })
  message!: string;

  @Field(() => DateTime, { nullable: true, description: 'When another attempt could succeed, if that is known.' })
  retryAt!: number | null;
}

/** The result of a mutation. Its resolver returns the success and throws the refusal. */
export function createResultUnion(name: string, success: Type<object>): object {
  return createUnionType({
    name,
    description: 'What was asked for, or why not.',
    types: () => [success, RefusalModel],
    resolveType: (value: object) => ('isRefusal' in value ? RefusalModel : success),
  });
}
