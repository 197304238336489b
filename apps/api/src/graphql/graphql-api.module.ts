import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver, type MercuriusDriverConfig } from '@nestjs/mercurius';
import { AccessGuard } from '../access/access.guard.js';
import { AccessModule } from '../access/access.module.js';
import { DiscordEndpoint } from '../discord/endpoint.js';
import { getHttpContext } from '../limits/http-admission.js';
import { LimitsModule } from '../limits/limits.module.js';
import { MERCURIUS_LIMITS } from '../limits/mercurius-limits.js';
import { PlainDataPipe } from '../limits/plain-data.pipe.js';
import { ErrorFilter } from './errors.js';
import { SocketServer } from './socket-server.js';

@Module({
  imports: [
    AccessModule,
    LimitsModule,
    GraphQLModule.forRoot<MercuriusDriverConfig>({
      driver: MercuriusDriver,
      autoSchemaFile: true,
      jit: 1,
      graphiql: false,
      fieldResolverEnhancers: ['filters'],
      context: getHttpContext,
      ...MERCURIUS_LIMITS,
    }),
  ],
  providers: [
    DiscordEndpoint,
    SocketServer,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_PIPE, useClass: PlainDataPipe },
    { provide: APP_FILTER, useClass: ErrorFilter },
  ],
})
export class GraphqlApiModule {}
