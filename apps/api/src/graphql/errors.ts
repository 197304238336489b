import { type ArgumentsHost, Catch } from '@nestjs/common';
import { BaseExceptionFilter } from '@nestjs/core';
import { getNamedType, GraphQLError, type GraphQLResolveInfo, isUnionType } from 'graphql';
import { Refusal } from '#core/common';
import { InvalidCursorError } from '#platform/events';
import { refusalCounter } from '#platform/observability';
import { LoginEndedError } from '#domain/players';
import { logger } from '#platform/config';

export function createApiError(code: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code } });
}

export const createUnauthenticatedError = (): GraphQLError =>
  createApiError('UNAUTHENTICATED', 'Sign in, and send the token as "Authorization: Bearer <token>".');

/** Maps `error` to a client-safe error. An unexpected error is logged and masked. */
export function toPublicError(error: unknown): GraphQLError {
  if (error instanceof GraphQLError) return error;
  if (error instanceof Refusal) return createApiError(error.code, error.message);
  if (error instanceof LoginEndedError) return createUnauthenticatedError();
  if (error instanceof InvalidCursorError) return createApiError('CURSOR_INVALID', error.message);
  logger.error({ err: error }, 'A request failed');
  return createApiError('RETRY', 'The request failed, and may or may not have taken effect. Send it again unchanged.');
}

function mayReturnRefusal({ returnType }: GraphQLResolveInfo): boolean {
  const type = getNamedType(returnType);
  return isUnionType(type) && type.getTypes().some(({ name }) => name === 'Refusal');
}

/** Returns a refusal as data if the field's union includes `Refusal`, and as a GraphQL error otherwise. */
@Catch()
export class ErrorFilter extends BaseExceptionFilter {
  override catch(error: unknown, host: ArgumentsHost): unknown {
    if (host.getType() === 'http') {
      super.catch(error, host);
      return undefined;
    }
    if (error instanceof Refusal) refusalCounter.inc({ code: error.code });
    if (!(error instanceof Refusal) || !mayReturnRefusal(host.getArgByIndex(3))) throw toPublicError(error);
    return { isRefusal: true, code: error.code, message: error.message, retryAt: error.retryAt };
  }
}
