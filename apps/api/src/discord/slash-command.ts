import type { FastifyInstance } from 'fastify';
import type { GraphQLSchema } from 'graphql';
import { assertDefined } from '#core/common';
import { findOrRegisterDiscordUser } from '#domain/registration';
import { logger } from '#platform/config';
import type { Database } from '#platform/database';
import { startPeriodicTask } from '#platform/scheduler';
import {
  createDiscordApplication,
  InteractionHandler,
  INTERACTIONS_PATH,
  isSignedByDiscord,
  ChannelAnnouncer,
} from '#clients/discord';
import { SocketOperations } from '../graphql/socket-operations.js';
import type { ApiConfig } from '../api.config.js';
import { DatabaseAnnouncementStore } from './announcement.store.js';
import { LocalApi } from './local-api.js';
import { DatabaseSessionStore } from './session.store.js';

const SUBSCRIBE_INTERVAL_MS = 1_000;

function addInteractionsRoute(server: FastifyInstance, publicKey: string, interactions: InteractionHandler): void {
  // The signature is over the raw body. The parser applies to this route alone.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  server.post<{ Body?: Buffer }>(INTERACTIONS_PATH, async ({ headers, body }, reply) => {
    if (!body || !(await isSignedByDiscord(publicKey, headers, body))) {
      return reply.code(401).send({ message: 'The signature is missing, wrong or too old.' });
    }
    const response = await interactions.respond(JSON.parse(body.toString()));
    return response ?? reply.code(400).send({ message: 'This is not an interaction of /casino.' });
  });
}

/** Returns the function that stops it. */
export async function serveSlashCommand(
  api: FastifyInstance,
  schema: GraphQLSchema,
  database: Database,
  config: ApiConfig,
): Promise<() => Promise<unknown>> {
  const application = assertDefined(
    createDiscordApplication(config),
    'Discord application for CROUPIER_DISCORD_PUBLIC_KEY',
  );
  const operations = new SocketOperations(schema);
  const interactions = new InteractionHandler(application, {
    logger,
    sessionStore: new DatabaseSessionStore(database),
    async signIn(user) {
      const { id: playerId } = await database.transaction((tx) => findOrRegisterDiscordUser(tx, user));
      // Discord's signature replaces a token. Each player is a separate caller, whatever address Discord uses.
      const login = { id: `discord/${playerId}`, playerId, remainingMs: Infinity };
      return { playerId, api: new LocalApi(operations, { login }) };
    },
  });
  await api.register((server, _options, done) => {
    addInteractionsRoute(server, application.publicKey, interactions);
    done();
  });
  const announcer = new ChannelAnnouncer(
    application,
    new LocalApi(operations, {}),
    new DatabaseAnnouncementStore(database),
    logger,
  );
  const stopSubscribing = startPeriodicTask("Finding the Discord channels' tables", SUBSCRIBE_INTERVAL_MS, () =>
    announcer.subscribeToRooms(),
  );
  return () => Promise.all([interactions.stop(), stopSubscribing().then(() => announcer.stop())]);
}
