import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordAPIError } from '@discordjs/rest';
import { type APIInteractionResponse, InteractionResponseType, MessageFlags, Routes } from 'discord-api-types/v10';
import type { Message } from '#clients/text';
import type { DiscordApplication } from './application.js';
import { type Page, paginateMessage } from './pages.js';
import type { Logger } from './ports.js';

/** Discord's timeout is 3 s, including the network round trip. */
const DEFER_TIMEOUT_MS = 1_500;
/** An interaction's token works for 15 minutes. */
export const TOKEN_LIFETIME_MS = 14.5 * 60_000;

const EPHEMERAL = { flags: MessageFlags.Ephemeral };

/** The interaction's webhook answers 404 until the HTTP response has reached Discord, and a 404 must not be retried. */
const WEBHOOK_DELAY_MS = 1_000;

/** Sends one interaction's ephemeral messages in order: the reply, then notifications. Failures are logged. */
export class ReplyQueue {
  /** The HTTP response: the reply if it is ready within `DEFER_TIMEOUT_MS`, otherwise a deferral. */
  readonly response: Promise<APIInteractionResponse>;
  private readonly expiresAt = Date.now() + TOKEN_LIFETIME_MS;
  private queue: Promise<void>;
  private readonly webhookReady: Promise<void>;
  private isWebhookDeleted = false;

  /** `reply` must not reject. */
  constructor(
    private readonly application: DiscordApplication,
    private readonly token: string,
    reply: Promise<Message>,
    private readonly logger: Logger,
  ) {
    const pages = reply.then(paginateMessage);
    const inline = new Promise<Page | undefined>((resolve) => {
      setTimeout(resolve, DEFER_TIMEOUT_MS, undefined).unref();
      void pages.then(([first]) => resolve(first?.files ? undefined : first));
    });
    this.response = inline.then((page) =>
      page
        ? { type: InteractionResponseType.ChannelMessageWithSource, data: { ...page.body, ...EPHEMERAL } }
        : { type: InteractionResponseType.DeferredChannelMessageWithSource, data: EPHEMERAL },
    );
    this.webhookReady = this.response.then(() => sleep(WEBHOOK_DELAY_MS));
    this.queue = Promise.all([pages, inline]).then(async ([[first, ...rest], sent]) => {
      if (first && !sent) await this.sendPage(first, 'reply');
      await this.sendPages(rest);
    });
  }

  /** Resolves when every message queued so far has been sent or has failed. */
  get drained(): Promise<void> {
    return this.queue;
  }

  followUp(message: Message): void {
    this.queue = this.queue.then(() => this.sendPages(paginateMessage(message)));
  }

  private async sendPages(pages: readonly Page[]): Promise<void> {
    for (const page of pages) await this.sendPage(page, 'follow-up');
  }

  private async sendPage({ body, files }: Page, kind: 'reply' | 'follow-up'): Promise<void> {
    await this.webhookReady;
    if (this.isWebhookDeleted || Date.now() > this.expiresAt) return;
    const { id, rest } = this.application;
    const request =
      kind === 'reply'
        ? rest.patch(Routes.webhookMessage(id, this.token), { auth: false, body, files })
        : rest.post(Routes.webhook(id, this.token), { auth: false, body: { ...body, ...EPHEMERAL }, files });
    await request.catch((error: unknown) => {
      this.isWebhookDeleted = error instanceof DiscordAPIError && error.status === 404;
      this.logger.warn({ err: error }, 'A private message did not reach Discord');
    });
  }
}
