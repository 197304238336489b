import { GraphQLError } from 'graphql';
import { MAX_NESTING } from '#core/common';
import { refusalCounter } from '#platform/observability';
import { MAX_DOCUMENT_TOKENS } from '../graphql/limits.js';

const HTTP_STATUSES = {
  BODY_TOO_LARGE: 413,
  BATCH_REFUSED: 400,
  DOCUMENT_TOO_LARGE: 400,
  TOO_DEEP: 400,
  TOO_MANY_ALIASES: 400,
  TOO_COSTLY: 400,
  RATE_LIMITED: 429,
  TOO_MANY_SOCKETS: 429,
  TOO_MANY_SUBSCRIPTIONS: 429,
} as const;

/** A request exceeded a limit. */
export class LimitError extends GraphQLError {
  readonly httpStatus: number;
  readonly httpHeaders: Record<string, string>;

  constructor(
    readonly code: keyof typeof HTTP_STATUSES,
    message: string,
    retryAfterMs?: number,
  ) {
    super(message, { extensions: { code, retryAfterMs } });
    this.httpStatus = HTTP_STATUSES[code];
    this.httpHeaders = retryAfterMs ? { 'retry-after': String(Math.ceil(retryAfterMs / 1_000)) } : {};
    refusalCounter.inc({ code });
  }
}

/** Parser errors have no code, so they are identified by message. */
export function toParserLimitError(error: unknown): LimitError | undefined {
  const message = error instanceof Error ? error.message : '';
  if (message.startsWith('Syntax Error: Document contains more'))
    return new LimitError('DOCUMENT_TOO_LARGE', `A document may have ${MAX_DOCUMENT_TOKENS} tokens.`);
  if (message === 'Maximum call stack size exceeded')
    return new LimitError('TOO_DEEP', `A value must be nested at most ${MAX_NESTING} deep.`);
  return undefined;
}
