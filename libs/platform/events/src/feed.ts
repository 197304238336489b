import type { StoredEvent } from './event-log.js';

/** Enough for subscribers that keep up. One that falls further behind reads from the database. */
const MAX_CACHED_EVENTS = 16;

/** One stream's latest events, shared by this process's subscribers. */
export class Feed {
  /** Each is called when events are added. */
  readonly subscribers = new Set<() => void>();
  private cachedEvents: StoredEvent[] = [];

  constructor(public head: number) {}

  add(events: readonly StoredEvent[]): void {
    const newEvents = events.filter(({ number }) => number > this.head);
    this.head = newEvents.at(-1)?.number ?? this.head;
    this.cachedEvents = [...this.cachedEvents, ...newEvents].slice(-MAX_CACHED_EVENTS);
    for (const notify of this.subscribers) notify();
  }

  find(number: number): StoredEvent | undefined {
    return this.cachedEvents.findLast((event) => event.number === number);
  }
}
