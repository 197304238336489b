import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import pLimit from 'p-limit';
import { Database, listenForNotifications, sql } from '#platform/database';
import { logger } from '#platform/config';
import { InvalidCursorError, parseEventNumber } from './cursor.js';
import type { StoredEvent } from './event-log.js';
import { Feed } from './feed.js';
import { Subscription } from './subscription.js';
import { createTurnQueue } from './turn-queue.js';

const PAGE_SIZE = 50;
/** The pool connections that subscribers who are catching up can hold between them. */
const MAX_BACKLOG_READS = 2;
const POLL_INTERVAL_MS = 2_000;

const selectEventsAfter = sql<StoredEvent, [streams: string[], positions: (number | undefined)[]]>(`
  SELECT event.* FROM unnest($1::uuid[], $2::bigint[]) AS requested (stream, after),
  LATERAL (
    SELECT * FROM events WHERE stream = requested.stream AND number > requested.after ORDER BY number LIMIT ${PAGE_SIZE}
  ) AS event`);

/** Delivers stored events to this process's subscribers, reading each event once for all of them. */
@Injectable()
export class EventHub implements OnModuleInit, OnModuleDestroy {
  private readonly feeds = new Map<string, Feed>();
  private readonly staleStreams = new Set<string>();
  private readonly stopping = new AbortController();
  private readonly limitBacklogReads = pLimit(MAX_BACKLOG_READS);
  private readonly waitForTurn = createTurnQueue();
  private poller: NodeJS.Timeout | undefined;
  private isRefreshing = false;

  constructor(private readonly database: Database) {}

  onModuleInit(): void {
    void listenForNotifications(this.database.url, (stream) => this.markStale(stream), this.stopping.signal);
    this.poller = setInterval(() => this.feeds.forEach((_feed, stream) => this.markStale(stream)), POLL_INTERVAL_MS);
  }

  onModuleDestroy(): void {
    this.stopping.abort();
    clearInterval(this.poller);
  }

  /** Every event after the cursor, or after `head` (the stream's latest number) without one. */
  async subscribe<Payload>(
    stream: string,
    head: number,
    cursor?: string | null,
  ): Promise<AsyncIterableIterator<StoredEvent<Payload>>> {
    const position = cursor === null || cursor === undefined ? head : parseEventNumber(cursor, stream);
    const backlog = position === head ? [] : await this.readAfter(stream, position);

    const feed = this.feeds.getOrInsertComputed(stream, () => new Feed(head));
    const readAfter = (number: number): Promise<StoredEvent[]> => this.readAfter(stream, number);
    const onClose = (): void => {
      if (feed.subscribers.size === 0) this.feeds.delete(stream);
    };
    const subscription = new Subscription(
      { feed, readAfter, waitForTurn: this.waitForTurn, onClose },
      position,
      backlog,
    );
    // An event may have committed since `head` was read.
    this.markStale(stream);
    return subscription as AsyncIterableIterator<StoredEvent<Payload>>;
  }

  private async readAfter(stream: string, number: number): Promise<StoredEvent[]> {
    const events = await this.limitBacklogReads(() => this.database.query(selectEventsAfter, [stream], [number]));
    if (events[0]?.number !== number + 1) throw new InvalidCursorError();
    return events;
  }

  private markStale(stream: string): void {
    if (!this.feeds.has(stream)) return;
    this.staleStreams.add(stream);
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    queueMicrotask(() => void this.refreshFeeds());
  }

  private async refreshFeeds(): Promise<void> {
    try {
      while (this.staleStreams.size > 0) {
        const streams = [...this.staleStreams].filter((stream) => this.feeds.has(stream));
        this.staleStreams.clear();
        const heads = streams.map((stream) => this.feeds.get(stream)?.head);
        const events = await this.database.query(selectEventsAfter, streams, heads);
        for (const [stream, page] of Map.groupBy(events, (event) => event.stream)) {
          this.feeds.get(stream)?.add(page);
          if (page.length === PAGE_SIZE) this.staleStreams.add(stream);
        }
      }
    } catch (error) {
      logger.warn({ err: error }, 'Events could not be read; the next poll tries again');
    } finally {
      this.isRefreshing = false;
    }
  }
}
