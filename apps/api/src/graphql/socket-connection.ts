import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { CloseCode, type WebSocket as Transport } from 'graphql-ws';
import type { WebSocket } from 'ws';
import { logger } from '#platform/config';
import { LimitError } from '../limits/limit-error.js';
import type { RateLimiter } from '../limits/rate-limiter.js';

/** The standard close code, after which the graphql-ws client connects again. */
const TRY_AGAIN_LATER = 1013;
const MAX_UNSENT_BYTES = 64 * 1024;

/** Adapts a WebSocket to graphql-ws, with rate limiting, backpressure and a heartbeat. */
export class SocketConnection implements Transport {
  /** Set after successful authentication. */
  token: string | undefined;
  /** The message being handled. graphql-ws calls `onSubscribe` synchronously with it. */
  currentMessage: string | undefined;

  constructor(
    readonly socket: WebSocket,
    readonly incoming: IncomingMessage,
    public rateLimiter: RateLimiter,
    pingIntervalMs: number,
  ) {
    // An oversized or malformed frame. `ws` has already closed the socket with the matching close code.
    socket.on('error', (error) => logger.debug({ err: error }, 'WebSocket protocol error'));
    socket.on('ping', () => this.tryConsumeMessage());
    this.startHeartbeat(pingIntervalMs);
  }

  get protocol(): string {
    return this.socket.protocol;
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Backpressure: subscriptions await the write, and reading pauses above MAX_UNSENT_BYTES. */
  send(data: string): Promise<void> {
    const { socket } = this;
    if (!this.isOpen) return Promise.resolve();
    return new Promise((resolve) => {
      socket.send(data, () => {
        if (socket.isPaused && socket.bufferedAmount <= MAX_UNSENT_BYTES) socket.resume();
        resolve();
      });
      if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.pause();
    });
  }

  close(code?: number, reason?: string): void {
    // `ws` throws if `reason` exceeds 123 bytes, and graphql-ws includes client-supplied ids in some reasons.
    this.socket.close(code, reason?.replace(/[^ -~]/g, '?').slice(0, 123));
  }

  onMessage(handle: (data: string) => Promise<void>): void {
    this.socket.on('message', (data: Buffer) => {
      if (!this.tryConsumeMessage()) return;
      this.currentMessage = data.toString();
      handle(this.currentMessage).catch((error: unknown) => this.fail(error));
      this.currentMessage = undefined;
    });
  }

  private fail(error: unknown): void {
    if (error instanceof LimitError) {
      this.close(TRY_AGAIN_LATER, `${error.code}: ${error.message}`);
    } else {
      logger.error({ err: error }, 'WebSocket message handler failed');
      this.close(CloseCode.InternalServerError, 'RETRY: Connect again.');
    }
  }

  private tryConsumeMessage(): boolean {
    if (this.isOpen && !this.rateLimiter.tryConsumeMessage())
      this.fail(new LimitError('RATE_LIMITED', 'Too many messages.'));
    return this.isOpen;
  }

  /** A ping queues behind all that was sent before it, so only a client that reads can echo its payload. */
  private startHeartbeat(pingIntervalMs: number): void {
    const { socket } = this;
    let expectedPong: Buffer | undefined;
    const timer = setInterval(() => {
      if (expectedPong) socket.terminate();
      else socket.ping((expectedPong = randomBytes(8)));
    }, pingIntervalMs);
    socket.on('pong', (payload) => {
      if (expectedPong?.equals(payload)) expectedPong = undefined;
      else this.tryConsumeMessage();
    });
    socket.once('close', () => clearInterval(timer));
  }
}
