import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import { ApiError, type ErrorResponse, isRetryableError } from '#clients/sdk';
import type { SeededRandom } from '../seeded-random.js';
import type { Report } from '../report.js';
import { HANG_TIMEOUT_MS } from '../wait.js';

/** Shorter than many of the freezes, so that an abandoned attempt can still take effect after its successor. */
const FIRST_TIMEOUT_MS = 2_000;

export const NO_RESPONSE = Symbol('no answer');

/** The root field has the alias `result`. */
export interface Operation {
  readonly query: string;
  readonly variables?: object;
}

interface Attempt {
  readonly api?: Pool;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export const createConnectionPools = (urls: readonly string[]): Pool[] => urls.map((url) => new Pool(url));

/** One caller's HTTP client. Each attempt goes to a random API. */
export class ApiClient {
  constructor(
    readonly apis: readonly Pool[],
    private readonly token: string,
    private readonly random: SeededRandom,
    private readonly report: Report,
  ) {}

  /** Throws an error that the API's documents do not tell a client to retry. */
  async attempt<Result>(operation: Operation, options: Attempt = {}): Promise<Result | typeof NO_RESPONSE> {
    const { api = this.random.pick(this.apis), timeoutMs = FIRST_TIMEOUT_MS, signal } = options;
    try {
      const { body, statusCode } = await api.request({
        method: 'POST',
        path: '/graphql',
        headers: { 'content-type': 'application/json', authorization: `Bearer ${this.token}` },
        body: JSON.stringify(operation),
        headersTimeout: timeoutMs,
        bodyTimeout: timeoutMs,
        signal,
      });
      const { data, errors } = (await body.json()) as { data?: { result: Result }; errors?: ErrorResponse[] };
      if (data && !errors) return data.result;
      throw new ApiError(errors?.[0] ?? { message: `HTTP ${statusCode}` });
    } catch (error) {
      if (!isRetryableError(error))
        throw new Error(`${operation.query} was answered with ${String(error)}`, { cause: error });
      this.report.counts.unanswered++;
      return NO_RESPONSE;
    }
  }

  /** Sends the same operation until an answer comes. */
  async request<Result>(operation: Operation, api?: Pool): Promise<Result> {
    const startedAt = Date.now();
    for (let attemptCount = 1; Date.now() - startedAt < HANG_TIMEOUT_MS; attemptCount++) {
      const timeoutMs = Math.max(FIRST_TIMEOUT_MS, Date.now() - startedAt);
      const response = await this.attempt<Result>(operation, { api, timeoutMs });
      if (response !== NO_RESPONSE) return response;
      await sleep(Math.min(attemptCount * 100, 1_000) + this.random.nextIntBetween(0, 100));
    }
    throw new Error(`${operation.query} has had no answer for ${HANG_TIMEOUT_MS / 1_000} s`);
  }

  /** `selection` is a root field and what to read of it. */
  read<Result>(selection: string, api?: Pool): Promise<Result> {
    return this.request({ query: `{ result: ${selection} }` }, api);
  }

  /** Reads by id. The document stays the same from call to call, so the API need not compile it anew. */
  readById<Result>(field: string, argument: string, id: string, fields: string): Promise<Result> {
    return this.request({
      query: `query ($id: ID!) { result: ${field}(${argument}: $id) { ${fields} } }`,
      variables: { id },
    });
  }

  async readAll<Item>(list: string, fields: string): Promise<Item[]> {
    const query = `query ($after: String) { result: ${list}(first: 100, after: $after) { next items { ${fields} } } }`;
    const items: Item[] = [];
    let after: string | null = null;
    do {
      const page: { next: string | null; items: Item[] } = await this.request({ query, variables: { after } });
      items.push(...page.items);
      after = page.next;
    } while (after !== null);
    return items;
  }
}
