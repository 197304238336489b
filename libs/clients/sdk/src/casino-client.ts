import { type Client, createClient } from 'graphql-ws';
import pRetry from 'p-retry';
import { ApiError, type ErrorResponse, isRetryableError, getRetryDelayMs } from './api-error.js';

export interface ClientOptions {
  /** The casino's address, without `/graphql`. */
  readonly url: string;
  readonly token?: string;
  /** How often to resend a request that got no response. Its request id makes that safe. */
  readonly retries?: number;
  /** Called after every attempt, with whether the API responded. */
  readonly onReachable?: (reachable: boolean) => void;
}

export interface SubscriptionListener<Event> {
  onEvent(event: Event): void;
  /** The subscription has ended permanently, for instance with CURSOR_INVALID. */
  onError(error: ApiError): void;
}

type Variables = Record<string, unknown>;

const REQUEST_TIMEOUT_MS = 15_000;
const RECONNECT_MS = 500;

/** A client of the public API, for Node and browsers. */
export class CasinoClient {
  private readonly endpoint: string;
  private socket: Client | undefined;
  private readonly unsubscribers = new Set<() => void>();

  constructor(private readonly options: ClientOptions) {
    this.endpoint = `${options.url.replace(/\/+$/, '')}/graphql`;
  }

  request<Data>(query: string, variables: Variables = {}): Promise<Data> {
    let lastRetryableError: Error | undefined;
    return pRetry(() => this.post<Data>(query, variables), {
      retries: this.options.retries ?? 5,
      minTimeout: 200,
      maxTimeout: 2_000,
      shouldRetry: ({ error }) => isRetryableError(error) || getRetryDelayMs(error) > 0,
      onFailedAttempt: async ({ error, retriesLeft }) => {
        this.options.onReachable?.(!isRetryableError(error));
        if (isRetryableError(error)) lastRetryableError = error;
        const waitMs = getRetryDelayMs(error);
        if (waitMs === 0) return;
        // An earlier attempt may have taken effect, so its error takes precedence over the rate limit.
        if (retriesLeft === 0) throw lastRetryableError ?? error;
        await new Promise((resolve) => setTimeout(resolve, waitMs * (1 + Math.random())));
      },
    });
  }

  /**
   * Subscribes to a field that takes `$after` and whose events have a `cursor`, and resumes from the last one seen
   * whenever the connection drops. Returns the function that stops it.
   */
  subscribe<Event extends { readonly cursor: string }>(
    query: string,
    variables: Variables,
    listener: SubscriptionListener<Event>,
  ): () => void {
    let { after } = variables;
    let cancel = (): void => undefined;
    const stop = (): void => {
      this.unsubscribers.delete(stop);
      cancel();
    };
    const handleFailure = (cause: unknown): void => {
      if (!this.unsubscribers.has(stop)) return;
      const error = Array.isArray(cause) ? new ApiError(cause[0] as ErrorResponse) : undefined;
      if (error && !isRetryableError(error) && getRetryDelayMs(error) === 0) {
        stop();
        listener.onError(error);
      } else {
        if (!error) this.options.onReachable?.(false);
        const timer = setTimeout(subscribe, getRetryDelayMs(error) + RECONNECT_MS * (1 + Math.random()));
        cancel = () => clearTimeout(timer);
      }
    };
    const subscribe = (): void => {
      cancel = this.connect().subscribe<Record<string, Event>>(
        { query, variables: { ...variables, after } },
        {
          next: ({ data, errors }) => {
            const event = Object.values(data ?? {})[0];
            if (errors || !event) {
              cancel();
              handleFailure(errors);
              return;
            }
            after = event.cursor;
            listener.onEvent(event);
          },
          error: handleFailure,
          complete: () => undefined,
        },
      );
    };
    this.unsubscribers.add(stop);
    subscribe();
    return stop;
  }

  async close(): Promise<void> {
    for (const stop of this.unsubscribers) stop();
    // Disposing waits for a connection attempt in progress, and its failure no longer matters.
    await Promise.resolve(this.socket?.dispose()).catch(() => undefined);
    this.socket = undefined;
  }

  private get credentials(): Record<string, string> {
    return this.options.token ? { authorization: `Bearer ${this.options.token}` } : {};
  }

  private connect(): Client {
    return (this.socket ??= createClient({
      url: this.endpoint.replace(/^http/, 'ws'),
      connectionParams: this.credentials,
      // The library's own retry would start again from the first cursor.
      retryAttempts: 0,
      on: { connected: () => this.options.onReachable?.(true) },
    }));
  }

  private async post<Data>(query: string, variables: Variables): Promise<Data> {
    const response = await fetch(this.endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...this.credentials },
      body: JSON.stringify({ query, variables }),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    if (response.status >= 500) throw new Error(`${this.endpoint} answered ${response.status}`);
    const { data, errors } = (await response.json()) as { data?: Data; errors?: ErrorResponse[] };
    if (errors || !data) throw new ApiError(errors?.[0] ?? { message: `${this.endpoint} answered ${response.status}` });
    this.options.onReachable?.(true);
    return data;
  }
}
