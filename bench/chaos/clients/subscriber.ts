import { CasinoClient } from '#clients/sdk';
import { parseCursor } from '#platform/events';
import type { SeededRandom } from '../seeded-random.js';
import type { Report } from '../report.js';
import { waitUntil } from '../wait.js';
import type { Operation } from './api-client.js';

export interface Stream<Event> extends Operation {
  readonly token: string;
  readonly after: string;
  readonly onEvent?: (event: Event) => void;
}

/** A subscriber that moves to another API whenever it loses one, and checks that each event follows the last. */
export class Subscriber<Event extends { readonly cursor: string }> {
  private cursor: string;
  private client: CasinoClient | undefined;
  private url: string;
  private hasEnded = false;

  constructor(
    private readonly stream: Stream<Event>,
    private readonly urls: readonly string[],
    private readonly random: SeededRandom,
    private readonly report: Report,
  ) {
    this.cursor = stream.after;
    this.url = random.pick(urls);
    this.switchApi();
  }

  switchApi(): void {
    if (this.hasEnded) return;
    void this.client?.close();
    const { query, variables, token } = this.stream;
    this.url = this.random.pick(this.urls.filter((url) => url !== this.url));
    const failOver = (): void => {
      if (this.client === client) this.switchApi();
    };
    const client: CasinoClient = new CasinoClient({
      url: this.url,
      token,
      onReachable: (isReachable) => isReachable || setTimeout(failOver, this.random.nextIntBetween(200, 500)),
    });
    this.client = client;
    client.subscribe<Event>(
      query,
      { ...variables, after: this.cursor },
      {
        onEvent: (event) => this.handleEvent(event),
        onError: ({ code, message }) => {
          this.report.addDiscrepancy(`a subscriber missed the events after ${this.cursor}: ${code ?? message}`);
          this.end();
        },
      },
    );
  }

  /** Waits for every event up to this cursor, and disconnects. */
  async finishAt(cursor: string): Promise<void> {
    if (!(await waitUntil(() => this.hasEnded || parseCursor(this.cursor).number >= parseCursor(cursor).number))) {
      this.report.addDiscrepancy(`a subscriber missed the events after ${this.cursor}, up to ${cursor}`);
    }
    this.end();
  }

  end(): void {
    this.hasEnded = true;
    void this.client?.close();
  }

  private handleEvent(event: Event): void {
    const step = parseCursor(event.cursor).number - parseCursor(this.cursor).number;
    const fault = step > 1 ? 'missed' : 'repeated';
    if (step !== 1)
      this.report.addDiscrepancy(`a subscriber ${fault} an event: ${event.cursor} came after ${this.cursor}`);
    this.cursor = event.cursor;
    this.report.counts.events++;
    this.stream.onEvent?.(event);
  }
}
