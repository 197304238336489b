import type { IncomingMessage } from 'node:http';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Args } from '@nestjs/graphql';
import type { FastifyReply } from 'fastify';
import { assertDefined } from '#core/common';
import type { ApiKey, UnverifiedPrincipal, KeyKind, Login } from '#domain/players';
import type { RateLimiter } from '../limits/rate-limiter.js';

/** A player has `login`, an operator or an integration has `key`, and an anonymous caller has neither. */
export interface Caller {
  readonly login?: Login;
  readonly key?: ApiKey;
}

/** The GraphQL context of one operation, over HTTP or a socket. */
export interface CallContext {
  readonly token: string | undefined;
  /** The HTTP request, or the one that opened the socket. Undefined for an in-process operation. */
  readonly incoming?: IncomingMessage;
  /** The rate limiter that the operation is charged to. */
  readonly rateLimiter?: RateLimiter;
  /** Set by Mercurius, so absent on a socket. */
  readonly reply?: FastifyReply;
  /** Set by the guard. */
  caller?: Caller;
  /** Set by the guard instead of `caller`, where the bet's transaction verifies the login. */
  principal?: UnverifiedPrincipal;
}

export function getCallContext(execution: ExecutionContext): CallContext {
  return execution.getArgByIndex<CallContext>(2);
}

function createCallerDecorator(pick: (caller: Caller) => unknown): () => ParameterDecorator {
  return createParamDecorator((_data: unknown, execution) =>
    pick(assertDefined(getCallContext(execution).caller, 'context.caller')),
  );
}

const requireKey = ({ key }: Caller, kind: KeyKind): ApiKey =>
  assertDefined(key?.kind === kind ? key : undefined, `API key of kind=${kind}`);

/** The `Caller`, in a resolver that allows several audiences. */
export const CurrentCaller = createCallerDecorator((caller) => caller);

/** The id of the signed-in player, in a resolver that has `@Allow('player')`. */
export const PlayerId = createCallerDecorator(({ login }) => assertDefined(login, 'caller.login').playerId);

/** The `UnverifiedPrincipal`, in a resolver that has `@AllowBettor()`. */
export const Bettor = createParamDecorator((_data: unknown, execution): UnverifiedPrincipal => {
  const { caller, principal } = getCallContext(execution);
  return assertDefined(caller?.login ?? principal, 'caller.login');
});

/** The operator's name, for an `AuditContext`, in a resolver that has `@Allow('operator')`. */
export const Operator = createCallerDecorator((caller) => requireKey(caller, 'OPERATOR').name);

/** The `ApiKey` whose `name` is the integration, in a resolver that has `@Allow('integration')`. */
export const Integration = createCallerDecorator((caller) => requireKey(caller, 'INTEGRATION'));

/** The `reason` argument of an `AuditContext`. */
export const Reason = (): ParameterDecorator => Args('reason', { description: 'Why, for the record.' });
