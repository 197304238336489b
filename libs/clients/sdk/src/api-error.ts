export interface ErrorResponse {
  readonly message: string;
  readonly extensions?: { readonly code?: unknown; readonly retryAfterMs?: unknown };
}

/** The API responded with an error rather than a result. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly code: string | undefined;
  /** Set when the caller exceeded its rate limit: the request had no effect, and may be retried after this delay. */
  readonly retryAfterMs: number | undefined;

  constructor({ message, extensions }: ErrorResponse) {
    super(message);
    this.code = typeof extensions?.code === 'string' ? extensions.code : undefined;
    this.retryAfterMs = typeof extensions?.retryAfterMs === 'number' ? extensions.retryAfterMs : undefined;
  }
}

/** True for a transport error or a RETRY response. */
export function isRetryableError(error: unknown): boolean {
  return !(error instanceof ApiError) || error.code === 'RETRY';
}

/** The `retryAfterMs` of a rate-limit error, otherwise 0. */
export const getRetryDelayMs = (error: unknown): number => (error instanceof ApiError ? (error.retryAfterMs ?? 0) : 0);
