import { type APIInteractionResponse, InteractionResponseType } from 'discord-api-types/v10';
import { Refusal } from '#core/common';
import { formatError, type Message } from '#clients/text';
import type { DiscordApplication } from './application.js';
import { type InteractionCommand, pingSchema, parseInteraction } from './interaction-command.js';
import type { InteractionPorts } from './ports.js';
import { ReplyQueue } from './reply-queue.js';
import { logCommandError, Session } from './session.js';

const DEFAULT_ROOM = 'main';

/** Handles the interactions that Discord has signed. */
export class InteractionHandler {
  /** This process's open sessions, by player. */
  private readonly sessions = new Map<string, Set<Session>>();
  private readonly pendingReplies = new Set<Promise<void>>();

  constructor(
    private readonly application: DiscordApplication,
    private readonly ports: InteractionPorts,
  ) {}

  /** Undefined for an interaction that is not meant for `/casino`. */
  async respond(interaction: unknown): Promise<APIInteractionResponse | undefined> {
    if (pingSchema.safeParse(interaction).success) return { type: InteractionResponseType.Pong };
    const command = parseInteraction(interaction);
    if (command?.applicationId !== this.application.id) return undefined;
    const { logger } = this.ports;
    const notify = (notification: Message): void => {
      replies.followUp(notification);
      this.trackReplies(replies);
    };
    const reply = this.executeCommand(command, notify).catch((error: unknown) =>
      formatError(error, { onFault: (cause) => logCommandError(logger, cause) }),
    );
    const replies = new ReplyQueue(this.application, command.token, reply, logger);
    this.trackReplies(replies);
    return replies.response;
  }

  /** Waits for the pending commands and messages. */
  async stop(): Promise<void> {
    await Promise.all(this.pendingReplies);
    await Promise.all(
      [...this.sessions.values()].flatMap((playerSessions) => [...playerSessions]).map((session) => session.close()),
    );
  }

  private async executeCommand(command: InteractionCommand, notify: (notification: Message) => void): Promise<Message> {
    const { guildId, channels } = this.application;
    if (guildId && command.guildId !== guildId) {
      throw new Refusal('NOT_ALLOWED', 'This casino can be played only in its own Discord server.');
    }
    if (guildId && !command.isMember) {
      throw new Refusal(
        'NOT_ALLOWED',
        'Only full members of this server can play. Join it and accept its rules first.',
      );
    }
    const room = command.channelIds.map((id) => channels.get(id)).find(Boolean) ?? DEFAULT_ROOM;
    const { playerId, api } = await this.ports.signIn(command.user);
    const session = new Session(this.ports, { api, playerId, room }, notify);
    const playerSessions = this.sessions.getOrInsert(playerId, new Set());
    for (const other of playerSessions) other.expectHandover();
    playerSessions.add(session);
    void session.closed.then(() => {
      playerSessions.delete(session);
      if (playerSessions.size === 0) this.sessions.delete(playerId);
    });
    return session.executeCommand(command);
  }

  private trackReplies({ drained }: ReplyQueue): void {
    this.pendingReplies.add(drained);
    void drained.then(() => this.pendingReplies.delete(drained));
  }
}
