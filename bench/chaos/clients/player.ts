import { setTimeout as sleep } from 'node:timers/promises';
import type { Account } from '../casino/seed-data.js';
import { SeededRandom } from '../seeded-random.js';
import { BET_FIELDS, ExpectedLedger, type Intent, type SentRequest, type ObservedBet } from './expected-ledger.js';
import type { RunContext } from './run-context.js';
import { Subscriber, type Stream } from './subscriber.js';
import { ApiClient, NO_RESPONSE } from './api-client.js';

export interface Request<Result> extends Intent {
  readonly mutation: string;
  readonly inputType: string;
  readonly input: object;
  readonly fields: string;
  /** The ids of the bets or the transfer that an answer names. */
  readonly getIds?: (result: Result) => string[];
}

interface PlayerEvent {
  readonly cursor: string;
  readonly kind: string;
  readonly bets: ObservedBet[];
}

const EVENTS = `subscription ($after: String) { playerEvents(after: $after) { cursor kind bets { ${BET_FIELDS} } } }`;

/** A simulated player: their client, their subscription and their expected ledger. */
export class Player {
  readonly expectedLedger = new ExpectedLedger();
  readonly random: SeededRandom;
  readonly apiClient: ApiClient;
  readonly events: Subscriber<PlayerEvent>;

  constructor(
    readonly account: Account,
    readonly context: RunContext,
  ) {
    this.random = new SeededRandom(context.seed, account.discordId);
    this.apiClient = new ApiClient(context.apis, account.token, this.random, context.report);
    this.events = this.subscribe({
      query: EVENTS,
      after: `${account.id}.0`,
      onEvent: (event) => this.handleEvent(event),
    });
  }

  subscribe<Event extends { cursor: string }>(stream: Omit<Stream<Event>, 'token'>): Subscriber<Event> {
    return new Subscriber(
      { ...stream, token: this.account.token },
      this.context.apiUrls,
      this.random,
      this.context.report,
    );
  }

  waitThinkTime(): Promise<void> {
    return sleep(this.random.nextIntBetween(0, 2 * this.context.thinkMs));
  }

  /** Sends a request under one id until it gets a response, and records it. Undefined if no acceptance was seen. */
  async send<Result extends object>(request: Request<Result>): Promise<Result | undefined> {
    const { mutation, inputType, input, fields, getIds, ...intent } = request;
    const sentRequest: SentRequest = {
      ...intent,
      requestId: `r${this.expectedLedger.requests.length}`,
      outcome: 'IN_DOUBT',
      responses: [],
    };
    this.expectedLedger.requests.push(sentRequest);
    const operation = {
      query: `mutation ($input: ${inputType}!) { result: ${mutation}(input: $input) { ${fields} ... on Refusal { code } } }`,
      variables: { input: { ...input, requestId: sentRequest.requestId } },
    };
    // Besides what the faults do, some players click twice, and some lose their connection just after sending.
    const copies = this.random.isOneIn(40) ? this.apiClient.apis : [undefined];
    const signal = this.random.isOneIn(40) ? AbortSignal.timeout(this.random.nextIntBetween(1, 20)) : undefined;
    type Response = Result | { code: string };
    const responses: (Response | typeof NO_RESPONSE)[] = await Promise.all(
      copies.map((api) => this.apiClient.attempt<Response>(operation, { api, signal })),
    );
    const hadNoResponse = responses.includes(NO_RESPONSE);
    if (hadNoResponse) {
      if (intent.stakes?.length && this.random.isOneIn(2)) await this.lookUpRequest(sentRequest);
      responses.push(await this.apiClient.request<Response>(operation));
    }
    const accepted = responses.filter(
      (response): response is Result => response !== NO_RESPONSE && !('code' in response),
    );
    if (hadNoResponse && sentRequest.outcome === 'ACCEPTED' && accepted.length === 0) {
      this.context.report.addDiscrepancy(
        `${this.describeRequest(sentRequest)} was found by its id, and then refused when sent again`,
      );
    }
    if (accepted.length > 0) sentRequest.outcome = 'ACCEPTED';
    else if (!hadNoResponse) sentRequest.outcome = 'REFUSED';
    if (getIds) sentRequest.responses.push(...accepted.map(getIds));
    return accepted[0];
  }

  /** Asks what became of a request. One that is not found may still be on its way, so it stays in doubt. */
  async lookUpRequest(sentRequest: SentRequest): Promise<void> {
    const [field, fields] = sentRequest.transfer ? ['transferByRequest', 'id'] : ['betsByRequest', 'bets { id }'];
    type Found = { id: string } | { bets: { id: string }[] } | null;
    const actual = await this.apiClient.readById<Found>(field, 'requestId', sentRequest.requestId, fields);
    if (!actual) return;
    sentRequest.outcome = 'ACCEPTED';
    sentRequest.responses.push(('bets' in actual ? actual.bets : [actual]).map(({ id }) => id));
  }

  describeRequest({ requestId }: SentRequest): string {
    return `request ${requestId} of player ${this.account.id}`;
  }

  private handleEvent({ kind, bets }: PlayerEvent): void {
    this.expectedLedger.observed.push(...bets);
    if (kind !== 'BETS_PLACED') this.expectedLedger.endedBetIds.push(...bets.map(({ id }) => id));
  }
}
