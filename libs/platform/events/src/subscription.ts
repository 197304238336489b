import type { StoredEvent } from './event-log.js';
import type { Feed } from './feed.js';

export interface SubscriptionSource {
  readonly feed: Feed;
  /** The next page after this number; never empty. */
  readAfter(number: number): Promise<StoredEvent[]>;
  /** Awaited before each backlog event, so that catching up cannot monopolise the event loop. */
  waitForTurn(): Promise<void>;
  onClose(): void;
}

/**
 * Events are pulled, so a subscriber that stops reading holds one page at most.
 * Not a generator, because a generator that is waiting cannot be closed.
 */
export class Subscription implements AsyncIterableIterator<StoredEvent> {
  private isClosed = false;
  private resume: (() => void) | undefined;
  private readonly notify = (): void => this.resume?.();

  constructor(
    private readonly source: SubscriptionSource,
    private position: number,
    private backlog: StoredEvent[],
  ) {
    source.feed.subscribers.add(this.notify);
  }

  async next(): Promise<IteratorResult<StoredEvent>> {
    const { feed } = this.source;
    while (!this.isClosed) {
      if (this.backlog.length > 0) await this.source.waitForTurn();
      const event = this.backlog.shift() ?? feed.find(this.position + 1);
      if (event) {
        this.position = event.number;
        return { done: false, value: event };
      }
      if (this.position < feed.head) await this.loadBacklog();
      else await this.waitForEvent();
    }
    return { done: true, value: undefined };
  }

  return(): Promise<IteratorResult<StoredEvent>> {
    this.isClosed = true;
    this.backlog = [];
    if (this.source.feed.subscribers.delete(this.notify)) this.source.onClose();
    this.notify();
    return Promise.resolve({ done: true, value: undefined });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  private async waitForEvent(): Promise<void> {
    if (!this.isClosed) await new Promise<void>((resolve) => (this.resume = resolve));
  }

  private async loadBacklog(): Promise<void> {
    try {
      this.backlog = await this.source.readAfter(this.position);
    } catch (error) {
      await this.return();
      throw error;
    }
  }
}
