import { type CanActivate, type ExecutionContext, Injectable, type RawBodyRequest } from '@nestjs/common';
import { GqlExecutionContext } from '@nestjs/graphql';
import type { FastifyRequest } from 'fastify';
import { type GraphQLResolveInfo, visit } from 'graphql';
import { describeAmbiguousNumber, findAmbiguousJsonNumber, isAmbiguousNumber, Refusal } from '#core/common';
import type { CallContext } from '../access/caller.js';

function findInDocument({ operation, fieldNodes }: GraphQLResolveInfo): string | undefined {
  const literals: string[] = [];
  for (const node of [...fieldNodes, ...(operation.variableDefinitions ?? [])])
    visit(node, { FloatValue: ({ value }) => void literals.push(value) });
  return literals.find(isAmbiguousNumber);
}

function findInVariables({ reply, socketMessage }: CallContext & { socketMessage?: string }): string | undefined {
  const request: RawBodyRequest<FastifyRequest> | undefined = reply?.request;
  // Fastify's JSON parser accepts a byte-order mark, and `trim` removes it.
  return findAmbiguousJsonNumber((socketMessage ?? request?.rawBody?.toString() ?? '').trim());
}

/** For mutations that publish hand-written numbers. Once parsed, `10.000` is indistinguishable from `10`. */
@Injectable()
export class NumberLiteralGuard implements CanActivate {
  canActivate(executionContext: ExecutionContext): boolean {
    const context = GqlExecutionContext.create(executionContext);
    const literal = findInDocument(context.getInfo()) ?? findInVariables(context.getContext());
    if (literal !== undefined) throw new Refusal('INVALID_INPUT', describeAmbiguousNumber(literal));
    return true;
  }
}
