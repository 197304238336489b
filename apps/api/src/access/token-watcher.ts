import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { Database, listenForNotifications } from '#platform/database';
import { ACCESS_REVOKED_NOTIFICATION } from '#domain/players';
import { logger } from '#platform/config';
import { CallerService } from './caller.service.js';

const POLL_INTERVAL_MS = 10_000;
/** The graphql-ws close code for Forbidden. */
const CLOSE_CODE = 4403;

interface WatchedToken {
  /** The id of the login or key. */
  readonly id: string;
  readonly token: string;
  readonly sockets: Set<WebSocket>;
  expiry?: NodeJS.Timeout;
}

/** A subscription is authorised only at its start, so this closes sockets whose token becomes invalid. */
@Injectable()
export class TokenWatcher implements OnModuleInit, OnModuleDestroy {
  private readonly watched = new Map<string, WatchedToken>();
  private readonly stopping = new AbortController();
  private poller: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: Database,
    private readonly callers: CallerService,
  ) {}

  onModuleInit(): void {
    const checkAll = (): void => this.watched.forEach((_watched, id) => void this.checkToken(id));
    const onNotification = (key: string): void => {
      if (key === ACCESS_REVOKED_NOTIFICATION) checkAll();
      else if (this.watched.has(key)) void this.checkToken(key);
    };
    void listenForNotifications(this.database.url, onNotification, this.stopping.signal);
    this.poller = setInterval(checkAll, POLL_INTERVAL_MS);
  }

  onModuleDestroy(): void {
    this.stopping.abort();
    clearInterval(this.poller);
  }

  /** Returns false if `token` is invalid. The socket is then not watched, and must stay anonymous. */
  async watch(socket: WebSocket, token: string): Promise<boolean> {
    const { login, key } = await this.callers.identify(token);
    const id = (login ?? key)?.id;
    if (id === undefined || socket.readyState !== socket.OPEN) return false;
    const watched = this.watched.getOrInsert(id, { id, token, sockets: new Set() });
    watched.sockets.add(socket);
    socket.once('close', () => {
      watched.sockets.delete(socket);
      if (watched.sockets.size > 0) return;
      clearTimeout(watched.expiry);
      this.watched.delete(id);
    });
    this.scheduleExpiryCheck(watched, login?.remainingMs);
    return true;
  }

  private async checkToken(id: string): Promise<void> {
    const watched = this.watched.get(id);
    if (!watched) return;
    try {
      const { login, key } = await this.callers.identify(watched.token, { renew: false });
      if (login ?? key) this.scheduleExpiryCheck(watched, login?.remainingMs);
      else for (const socket of watched.sockets) socket.close(CLOSE_CODE, 'The login has ended');
    } catch (error) {
      logger.debug({ err: error }, 'Token check failed; retrying at the next poll');
    }
  }

  private scheduleExpiryCheck(watched: WatchedToken, remainingMs = Infinity): void {
    clearTimeout(watched.expiry);
    if (remainingMs <= POLL_INTERVAL_MS)
      watched.expiry = setTimeout(() => void this.checkToken(watched.id), Math.max(remainingMs, 0)).unref();
  }
}
