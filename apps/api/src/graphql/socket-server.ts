import type { Server } from 'node:http';
import { Injectable, type OnApplicationBootstrap, Inject } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import type { FastifyInstance } from 'fastify';
import { handleProtocols, makeServer } from 'graphql-ws';
import { type VerifyClientCallbackAsync, WebSocketServer } from 'ws';
import { registerGauge } from '#platform/observability';
import { CookieRenewalService } from '../access/cookie-renewal.service.js';
import { CookieService } from '../access/cookie.service.js';
import { OriginPolicy } from '../access/origin-policy.js';
import { TokenWatcher } from '../access/token-watcher.js';
import { LimitError } from '../limits/limit-error.js';
import { type LimitsConfig, limitsConfig } from '../limits/limits.config.js';
import { RateLimiterService } from '../limits/rate-limiter.service.js';
import { MAX_BODY_BYTES } from './limits.js';
import { SocketConnection } from './socket-connection.js';
import { SocketOperations } from './socket-operations.js';

const CONNECTION_INIT_TIMEOUT_MS = 3_000;
/** A suspended client never answers the close frame, and would hold its slot or delay shutdown. */
const CLOSE_TIMEOUT_MS = 2_000;

type Params = Readonly<Record<string, unknown>> | undefined;

/** Serves the graphql-ws protocol with its reference server, because Mercurius's own skips validation. */
@Injectable()
export class SocketServer implements OnApplicationBootstrap {
  constructor(
    private readonly http: HttpAdapterHost,
    private readonly schemaHost: GraphQLSchemaHost,
    private readonly tokenWatcher: TokenWatcher,
    private readonly rateLimiters: RateLimiterService,
    private readonly cookies: CookieService,
    private readonly cookieRenewal: CookieRenewalService,
    private readonly origins: OriginPolicy,
    @Inject(limitsConfig.KEY) private readonly limits: LimitsConfig,
  ) {}

  onApplicationBootstrap(): void {
    const operations = new SocketOperations(this.schemaHost.schema);
    const server = makeServer<Params, SocketConnection>({
      connectionInitWaitTimeout: CONNECTION_INIT_TIMEOUT_MS,
      onConnect: ({ extra, connectionParams }) => this.authenticateConnection(extra, connectionParams),
      onSubscribe: ({ extra: { token, incoming, rateLimiter, currentMessage } }, _id, payload) => {
        const context = { token, incoming, rateLimiter, socketMessage: currentMessage };
        return operations.prepare(payload, context);
      },
      subscribe: (args) => operations.subscribe(args),
    });
    const options = { path: '/graphql', maxPayload: MAX_BODY_BYTES, closeTimeout: CLOSE_TIMEOUT_MS, handleProtocols };
    const httpServer = this.http.httpAdapter.getHttpServer() as Server;
    const sockets = new WebSocketServer({ ...options, server: httpServer, verifyClient: this.verifyClient });
    // These are the HTTP server's own errors, which it reports itself.
    sockets.on('error', () => undefined);
    sockets.on('headers', (headers, request) => headers.push(...this.cookieRenewal.getUpgradeHeaders(request)));
    sockets.on('connection', (socket, request) => {
      const rateLimiter = this.rateLimiters.getLimiter(
        this.cookies.readToken(request.headers.authorization, request.headers),
        request,
      );
      const connection = new SocketConnection(socket, request, rateLimiter, this.limits.CROUPIER_SOCKET_PING_MS);
      const closed = server.opened(connection, connection);
      socket.once('close', () => void closed());
    });
    registerGauge('croupier_sockets', 'Open WebSocket connections.', () => sockets.clients.size);
    this.http.httpAdapter.getInstance<FastifyInstance>().addHook('preClose', (done) => {
      for (const socket of sockets.clients) socket.close(1001, 'Going away');
      sockets.close(() => done());
    });
  }

  private readonly verifyClient: VerifyClientCallbackAsync = ({ req }, respond) => {
    if (!this.origins.isAllowedRequest(req.headers)) {
      respond(false, 403);
      return;
    }
    try {
      this.rateLimiters.getLimiter(this.cookies.readToken(req.headers.authorization, req.headers), req).consumeTokens();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      respond(false, error.httpStatus, `${error.code}: ${error.message}`, error.httpHeaders);
      return;
    }
    respond(true);
  };

  private async authenticateConnection(connection: SocketConnection, params: Params): Promise<void> {
    const { socket, incoming } = connection;
    const { headers } = incoming;
    const token = this.cookies.readToken(
      params?.authorization ?? params?.Authorization ?? headers.authorization,
      headers,
    );
    if (token !== undefined) {
      const rateLimiter = await this.rateLimiters.admit(token, incoming);
      if (await this.tokenWatcher.watch(socket, token)) {
        // Refund the upgrade to the address, because one bot opens sockets for many players.
        connection.rateLimiter.refundToken();
        Object.assign(connection, { token, rateLimiter });
      } else this.rateLimiters.evictToken(token);
    }
    if (connection.token === undefined) connection.rateLimiter = this.rateLimiters.getLimiter(undefined, incoming);
    if (connection.isOpen) socket.once('close', connection.rateLimiter.acquireSlot('sockets'));
  }
}
