import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type Api, Conversation, type Message } from '#clients/text';
import type { InteractionCommand } from './interaction-command.js';
import type { InteractionPorts, Logger, SessionOwner } from './ports.js';
import { TOKEN_LIFETIME_MS } from './reply-queue.js';

const INTERACTION_ID = /^\d{17,20}$/;
/** How long a replaced session may deliver events from before the handover. */
const HANDOVER_MS = 5_000;

export const logCommandError = (logger: Logger, error: unknown): void =>
  logger.error({ err: error }, 'A Discord command failed');

/** Executes one command, then forwards the player's notifications until a later command's session replaces it. */
export class Session {
  private readonly closing = new AbortController();
  readonly closed: Promise<unknown> = once(this.closing.signal, 'abort');
  private readonly expiryTimer = setTimeout(() => void this.close(), TOKEN_LIFETIME_MS).unref();
  private handoverTimer: NodeJS.Timeout | undefined;
  private readonly owner: SessionOwner;
  private readonly conversation: Conversation;
  private claim: Promise<unknown> | undefined;

  constructor(
    private readonly ports: InteractionPorts,
    { api, playerId, room }: { api: Api; playerId: string; room: string },
    private readonly notify: (notification: Message) => void,
  ) {
    this.owner = { playerId, sessionId: randomUUID() };
    this.conversation = new Conversation(api, room, {
      onNotification: (notification) => this.forwardNotification(notification),
      onFault: (error) => logCommandError(ports.logger, error),
      // Bets placed through other clients are reported there.
      shouldReportBet: ({ requestId }) => INTERACTION_ID.test(requestId ?? ''),
    });
  }

  async executeCommand({ id, line, seen }: InteractionCommand): Promise<Message> {
    const { conversation, ports, owner } = this;
    const grant = await (this.claim = this.open(id)).catch(async (error: unknown) => {
      await this.close();
      throw error;
    });
    const previousTableIds = conversation.tableIds.join();
    const reply = await conversation.handleCommand(line, id, seen);
    if (conversation.tableIds.join() !== previousTableIds) {
      await ports.sessionStore
        .saveTableIds(owner.playerId, conversation.tableIds)
        .catch((error: unknown) => logCommandError(ports.logger, error));
    }
    // If it was closed during the command, it may have subscribed to a table since.
    if (this.closing.signal.aborted) await this.close();
    return { ...reply, lines: [...grant.lines, ...reply.lines] };
  }

  /** Closes soon if a later session has taken over. Without an event, it would otherwise stay open until it expires. */
  expectHandover(): void {
    const closeIfReplaced = async (): Promise<void> => {
      this.handoverTimer = undefined;
      await this.claim;
      if (!(await this.ports.sessionStore.canDeliverEvent(this.owner))) await this.close();
    };
    this.handoverTimer ??= setTimeout(() => void closeIfReplaced().catch(() => this.close()), HANDOVER_MS).unref();
  }

  close(): Promise<void> {
    clearTimeout(this.expiryTimer);
    clearTimeout(this.handoverTimer);
    this.closing.abort();
    return this.conversation.close();
  }

  /** Claims the session last, so that an earlier failure leaves the previous session active. */
  private async open(interactionId: string): Promise<Message> {
    const { conversation, ports, owner } = this;
    const grant = await conversation.collectFreeChips(`${interactionId}/enter`);
    const { cursors } = await conversation.open(await ports.sessionStore.getTableIds(owner.playerId));
    await ports.sessionStore.claimSession(owner, cursors, conversation.tableIds);
    return grant;
  }

  private async forwardNotification(notification: Message): Promise<void> {
    // Every step of another player's turn would be a message of its own.
    if (notification.isMinor) return;
    await this.claim;
    if (await this.ports.sessionStore.canDeliverEvent(this.owner, notification.cursor)) this.notify(notification);
    else void this.close();
  }
}
