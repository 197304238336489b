import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy, Inject } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import type { FastifyInstance } from 'fastify';
import { Database } from '#platform/database';
import { type ApiConfig, apiConfig } from '../api.config.js';

/** Serves the `/casino` slash command, if it is configured. */
@Injectable()
export class DiscordEndpoint implements OnApplicationBootstrap, OnModuleDestroy {
  private stop: (() => Promise<unknown>) | undefined;

  constructor(
    private readonly http: HttpAdapterHost,
    private readonly schemaHost: GraphQLSchemaHost,
    private readonly database: Database,
    @Inject(apiConfig.KEY) private readonly config: ApiConfig,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.config.CROUPIER_DISCORD_PUBLIC_KEY) return;
    // Loaded only here, since Discord's libraries add to the start-up time and the memory.
    const { serveSlashCommand } = await import('./slash-command.js');
    const server = this.http.httpAdapter.getInstance<FastifyInstance>();
    this.stop = await serveSlashCommand(server, this.schemaHost.schema, this.database, this.config);
  }

  async onModuleDestroy(): Promise<void> {
    await this.stop?.();
  }
}
