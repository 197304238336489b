import { setTimeout as sleep } from 'node:timers/promises';
import { execute, type ExecutionArgs, type ExecutionResult } from 'graphql';
import pRetry from 'p-retry';
import { ApiError, isRetryableError, type SubscriptionListener } from '#clients/sdk';
import type { Api } from '#clients/text';
import type { Caller } from '../access/caller.js';
import { toPublicError } from '../graphql/errors.js';
import type { SocketOperations } from '../graphql/socket-operations.js';

type Variables = Record<string, unknown>;

const RETRY_DELAY_MS = 500;

/** Matches HTTP serialisation: dates become strings and undefined fields are dropped. */
const cloneViaJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

function unwrapResult({ data, errors }: ExecutionResult): unknown {
  if (errors?.[0]) throw new ApiError(errors[0]);
  return cloneViaJson(data);
}

/** An in-process API client with the same schema, guards and resolvers, for an authenticated caller. */
export class LocalApi implements Api {
  constructor(
    private readonly operations: SocketOperations,
    private readonly caller: Caller,
  ) {}

  request<Data>(query: string, variables: Variables = {}): Promise<Data> {
    return pRetry(async () => unwrapResult(await execute(this.prepare(query, variables))) as Data, {
      retries: 3,
      minTimeout: RETRY_DELAY_MS,
      shouldRetry: ({ error }) => isRetryableError(error),
    });
  }

  subscribe<Event extends { readonly cursor: string }>(
    query: string,
    variables: Variables,
    listener: SubscriptionListener<Event>,
  ): () => void {
    let { after } = variables;
    let events: AsyncIterableIterator<ExecutionResult> | undefined;
    const stopping = new AbortController();
    const isStopped = (): boolean => stopping.signal.aborted;
    const listen = async (): Promise<void> => {
      const source = await this.operations.subscribe(this.prepare(query, { ...variables, after }));
      if (!(Symbol.asyncIterator in source)) return void unwrapResult(source);
      events = source;
      if (isStopped()) await source.return?.();
      for await (const result of source) {
        const [event] = Object.values(unwrapResult(result) as Record<string, Event>);
        if (!event || isStopped()) return;
        after = event.cursor;
        listener.onEvent(event);
      }
    };
    const listenWithRetry = async (): Promise<void> => {
      while (!isStopped()) {
        try {
          await listen();
          return;
        } catch (cause) {
          const error = cause instanceof ApiError ? cause : new ApiError(toPublicError(cause));
          if (!isRetryableError(error)) {
            listener.onError(error);
            return;
          }
          await sleep(RETRY_DELAY_MS, undefined, { ref: false });
        }
      }
    };
    void listenWithRetry();
    return () => {
      stopping.abort();
      void events?.return?.();
    };
  }

  private prepare(query: string, variables: Variables): ExecutionArgs {
    const payload = { query, variables: cloneViaJson(variables) as Variables };
    const prepared = this.operations.prepare(payload, { token: undefined, caller: this.caller });
    if ('schema' in prepared) return prepared;
    throw new ApiError(prepared[0] ?? { message: 'The query is not valid.' });
  }
}
