import { ApiError, isRetryableError } from '#clients/sdk';
import { Refusal, type RefusalCode } from '#core/common';
import { type Message, createMessage } from './message.js';

const MESSAGE_OVERRIDES: Partial<Record<RefusalCode, string>> = {
  REQUEST_ID_REUSED: 'That command has already been carried out.',
  STALE_REVISION: 'The table has moved on since then. Type "look" to see it now.',
};

/** The player's message for a failed command. An unexpected error goes to `onFault`, and is not shown. */
export function formatError(error: unknown, listener: { onFault(error: unknown): void }): Message {
  if (error instanceof Refusal) return createMessage(MESSAGE_OVERRIDES[error.code] ?? error.message);
  if (error instanceof ApiError && !isRetryableError(error)) return createMessage(error.message);
  listener.onFault(error);
  return createMessage(
    'The casino did not answer, so that may or may not have happened. Check "history" before repeating it.',
  );
}
