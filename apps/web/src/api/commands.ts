import { print } from '@0no-co/graphql.web';
import { ApiError } from '#clients/sdk';
import { client } from './client.js';
import type { Refusal } from './fragments.js';
import type { Document } from './graphql.js';

interface PendingCommand {
  readonly query: string;
  readonly variables: Record<string, unknown>;
  readonly sentAt: number;
}

const STORAGE_KEY_PREFIX = 'croupier.unanswered.';
/** An older pending command is discarded: the player no longer expects it to execute. */
const RESEND_WINDOW_MS = 120_000;

export class RefusalError extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** Returns the API's error message, or `fallback` for any other error. */
export function getErrorMessage(error: unknown, fallback: string): string {
  return error instanceof RefusalError || error instanceof ApiError ? error.message : fallback;
}

/** The result of a mutation that selects `__typename`. A refusal is thrown, for `useAction` to show. */
export function unwrapResult<Result extends { __typename: string }>(
  result: Result,
): Exclude<Result, { __typename: 'Refusal' }> {
  if (result.__typename === 'Refusal') throw new RefusalError(result as unknown as Refusal);
  return result as Exclude<Result, { __typename: 'Refusal' }>;
}

/** `crypto.randomUUID` is missing on plain HTTP, which a casino on a home network may well use. */
export function generateRandomHex(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function executeCommand<Data>(key: string, { query, variables }: PendingCommand): Promise<Data> {
  return client.request<Data>(query, variables).finally(() => sessionStorage.removeItem(key));
}

/** Sends a mutation with a new request id. It stays in sessionStorage until the response, for a resend after a reload. */
export async function sendCommand<Result extends { __typename: string }, Input>(
  document: Document<{ result: Result }, { input: Input }>,
  input: Omit<NoInfer<Input>, 'requestId'>,
): Promise<Exclude<Result, { __typename: 'Refusal' }>> {
  const requestId = generateRandomHex();
  const command = { query: print(document), variables: { input: { ...input, requestId } }, sentAt: Date.now() };
  sessionStorage.setItem(STORAGE_KEY_PREFIX + requestId, JSON.stringify(command));
  return unwrapResult((await executeCommand<{ result: Result }>(STORAGE_KEY_PREFIX + requestId, command)).result);
}

/** The responses are ignored: the results arrive as player events. */
export async function resendPendingCommands(): Promise<void> {
  for (const [key, stored] of Object.entries<string>(sessionStorage).filter(([name]) =>
    name.startsWith(STORAGE_KEY_PREFIX),
  )) {
    const command = JSON.parse(stored) as PendingCommand;
    if (Date.now() - command.sentAt < RESEND_WINDOW_MS) await executeCommand(key, command).catch(() => undefined);
    sessionStorage.removeItem(key);
  }
}

/** Prevents a pending command from being resent for the next player who signs in. */
export const clearPendingCommands = (): void => sessionStorage.clear();
