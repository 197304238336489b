import { hash } from 'node:crypto';
import { Routes } from 'discord-api-types/v10';
import { type Api, type Message, ROOM_FEEDS } from '#clients/text';
import type { DiscordApplication } from './application.js';
import { paginateMessage } from './pages.js';
import type { AnnouncementStore, Logger } from './ports.js';

/** A later announcement would be mistaken for the next round's. */
const SEND_TIMEOUT_MS = 30_000;
const MAX_NONCE_LENGTH = 25;

/** Posts the public events of each configured channel's room. */
export class ChannelAnnouncer {
  /** Unsubscribe functions, by channel id and feed index. */
  private readonly subscriptions = new Map<string, () => void>();

  constructor(
    private readonly application: DiscordApplication,
    private readonly anonymousApi: Api,
    private readonly store: AnnouncementStore,
    private readonly logger: Logger,
  ) {}

  /** Adds the missing subscriptions. Call it periodically, since a room can gain a game at any time. */
  async subscribeToRooms(): Promise<void> {
    for (const [channel, room] of this.application.channels) {
      for (const [index, subscribe] of ROOM_FEEDS.entries()) {
        const key = `${channel}/${index}`;
        if (this.subscriptions.has(key)) continue;
        const unsubscribe = await subscribe(this.anonymousApi, room, {
          onEvent: (message) => {
            this.postAnnouncement(channel, message).catch((error: unknown) => {
              this.logger.warn({ err: error, channel }, 'An announcement did not reach Discord');
            });
          },
          onError: () => void this.subscriptions.delete(key),
        });
        if (unsubscribe) this.subscriptions.set(key, unsubscribe);
      }
    }
  }

  stop(): void {
    for (const unsubscribe of this.subscriptions.values()) unsubscribe();
  }

  private async postAnnouncement(channel: string, message: Message & { cursor: string }): Promise<void> {
    if (message.lines.length === 0 || !(await this.store.claimEvent(channel, message.cursor))) return;
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    for (const [pageIndex, { body, files }] of paginateMessage(message).entries()) {
      // Discord deduplicates a retried request by its nonce.
      const nonce = hash('sha256', `${channel} ${message.cursor} ${pageIndex}`).slice(0, MAX_NONCE_LENGTH);
      await this.application.rest.post(Routes.channelMessages(channel), {
        body: { ...body, nonce, enforce_nonce: true },
        files,
        signal,
      });
    }
  }
}
