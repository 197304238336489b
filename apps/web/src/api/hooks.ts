import { useEffect, useMemo, useState } from 'preact/hooks';
import { ApiError } from '#clients/sdk';
import { request } from './client.js';
import { getErrorMessage, RefusalError } from './commands.js';
import type { Document } from './graphql.js';
import { Loader } from './loader.js';
import { refreshPlayer } from './session.js';

export interface AsyncData<Data> {
  readonly data: Data | undefined;
  readonly errorMessage: string | undefined;
  readonly reload: () => void;
}

/**
 * A change of `keys` discards the data and loads again. A change of `versions` reloads, and keeps the previous
 * data until the response arrives.
 */
export function useAsyncData<Data>(
  load: () => Promise<Data>,
  keys: readonly unknown[],
  versions: readonly unknown[] = [],
): AsyncData<Data> {
  const loader = useMemo(() => new Loader<Data>(), keys);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    loader.enqueue(load);
    return () => loader.cancelPending();
  }, [loader, attempt, ...versions]);
  const { data, errorMessage } = loader.state.value;
  return { data, errorMessage, reload: () => setAttempt((count) => count + 1) };
}

/** Returns only data that was loaded for these `variables`. A change of `version` refetches. */
export function useQuery<Data, Variables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
  version?: unknown,
): AsyncData<Data> {
  return useAsyncData(() => request(document, variables), [document, JSON.stringify(variables)], [version]);
}

export interface ActionState {
  readonly isBusy: boolean;
  readonly errorMessage: string | undefined;
  readonly run: (action: () => Promise<unknown>) => void;
}

/** Runs user actions sequentially, and exposes the message of the last error. */
export function useAction(): ActionState {
  const [queue] = useState({ last: Promise.resolve() });
  const [pendingCount, setPendingCount] = useState(0);
  const [errorMessage, setErrorMessage] = useState<string>();
  const handleError = (error: unknown): void => {
    setErrorMessage(
      getErrorMessage(error, 'The casino did not answer. Your history will show whether this went through.'),
    );
    // The login may have ended, or another tab may have changed the seed.
    const code = error instanceof RefusalError ? error.refusal.code : error instanceof ApiError && error.code;
    if (code === 'COMMITMENT_CHANGED' || code === 'UNAUTHENTICATED') void refreshPlayer();
  };
  const run = (action: () => Promise<unknown>): void => {
    setErrorMessage(undefined);
    setPendingCount((count) => count + 1);
    queue.last = queue.last
      .then(action)
      .catch(handleError)
      .then(() => setPendingCount((count) => count - 1));
  };
  return { isBusy: pendingCount > 0, errorMessage, run };
}

/** Increments every `intervalMs` while the page is visible. Pass it as a query's `version` to poll. */
export function usePollCounter(intervalMs: number): number {
  const [pollCount, setPollCount] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setPollCount((count) => (document.hidden ? count : count + 1)), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return pollCount;
}
